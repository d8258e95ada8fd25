/** Python loads a `sitecustomize` that it finds on its path, before anything else. This one writes a record for each test. */
export const PYTHON_PROBE = String.raw`
import atexit, collections, json, os, sys, threading

root = os.environ["CAPE_ROOT"] + os.sep
test, counts, tracers = None, collections.defaultdict(dict), {}

def begin(name):
    global test
    if name == test and name is not None:
        return
    lines = {path: dict(seen) for path, seen in list(counts.items()) if seen}
    for path in lines:
        counts[path].clear()
    with open(os.path.join(os.path.dirname(__file__), "python-%d.jsonl" % os.getpid()), "a") as file:
        file.write(json.dumps({"test": test, "lines": lines}) + "\n")
    test = name

def tracer_for(name):
    path = os.path.realpath(name)
    if not path.startswith(root) or "site-packages" in path or not path.endswith(".py"):
        return None
    lines = counts[path[len(root):]]
    def trace(frame, event, _):
        if event == "line":
            lines[frame.f_lineno] = lines.get(frame.f_lineno, 0) + 1
        return trace
    return trace

def enter(frame, *_):
    code = frame.f_code
    name = code.co_filename
    if code.co_name == "run" and name.endswith("unittest/case.py") and "PYTEST_CURRENT_TEST" not in os.environ:
        begin(frame.f_locals["self"].id())
    if name not in tracers:
        tracers[name] = tracer_for(name)
    return tracers[name]

# pytest keeps the running test's name in the environment.
def audit(event, arguments):
    if event == "os.putenv" and arguments[0] == b"PYTEST_CURRENT_TEST":
        begin(os.fsdecode(arguments[1]).rsplit(" ", 1)[0])
        # Python drops a tracer that meets a RecursionError, and a coverage plugin replaces it.
        sys.settrace(enter)

def end():
    sys.settrace(None)
    begin(None)

atexit.register(end)
sys.addaudithook(audit)
threading.settrace(enter)
sys.settrace(enter)
`;
