/** Python loads a `sitecustomize` that it finds on its path, before anything else. This one writes a record for each test. */
export const PYTHON_PROBE = String.raw`
import atexit, collections, json, os, sys, threading

root = os.environ["CAPE_ROOT"] + os.sep
# A program that a test starts is part of that test.
test, tracers, describing = os.environ.get("CAPE_TEST"), {}, False
counts, loaded = collections.defaultdict(dict), collections.defaultdict(dict)
# A runner describes a failure with these. The methods that they call, such as __repr__, had no part in it.
DESCRIBERS = {"saferepr", "saferepr_unlimited", "safe_repr", "_call_reprcompare"}
CO_OPTIMIZED = 1

def write():
    with open(os.path.join(os.path.dirname(__file__), "python-%d.jsonl" % os.getpid()), "a") as file:
        for name, files in [(test, counts), (None, loaded)]:
            lines = {path: dict(seen) for path, seen in list(files.items()) if seen}
            for path in lines:
                files[path].clear()
            file.write(json.dumps({"test": name, "lines": lines}) + "\n")

def begin(name):
    global test, describing
    describing = False
    if name != test:
        write()
        test = os.environ["CAPE_TEST"] = name

def tracer_for(name, files):
    path = os.path.realpath(name)
    if not path.startswith(root) or "site-packages" in path or not path.endswith(".py"):
        return None
    lines = files[path[len(root):]]
    def trace(frame, event, _):
        if event == "line":
            lines[frame.f_lineno] = lines.get(frame.f_lineno, 0) + 1
        return trace
    return trace

def describe(frame, event, _):
    global describing
    describing = event != "return"
    return describe

# The body of a module, or of one of its classes, belongs to no test, whichever is the first to import it.
def is_imported(frame):
    if frame.f_code.co_name == "<module>":
        return frame.f_globals.get("__name__") != "__main__"
    return frame.f_back and not frame.f_back.f_code.co_flags & CO_OPTIMIZED

def enter(frame, *_):
    if describing:
        return None
    code = frame.f_code
    name = code.co_filename
    if code.co_name == "run" and name.endswith("unittest/case.py") and "PYTEST_CURRENT_TEST" not in os.environ:
        begin(frame.f_locals["self"].id())
    is_load = not code.co_flags & CO_OPTIMIZED and is_imported(frame)
    if (name, is_load) not in tracers:
        tracers[name, is_load] = tracer_for(name, loaded if is_load else counts)
    return tracers[name, is_load] or (describe if code.co_name in DESCRIBERS else None)

# pytest keeps the running test's name in the environment.
def audit(event, arguments):
    if event == "os.putenv" and arguments[0] == b"PYTEST_CURRENT_TEST":
        begin(os.fsdecode(arguments[1]).rsplit(" ", 1)[0])
        # Python drops a tracer that meets a RecursionError, and a coverage plugin replaces it.
        sys.settrace(enter)

def end():
    sys.settrace(None)
    write()

atexit.register(end)
sys.addaudithook(audit)
threading.settrace(enter)
sys.settrace(enter)
`;
