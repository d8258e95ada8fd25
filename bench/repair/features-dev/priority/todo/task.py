class Task:
    def __init__(self, title):
        self.title = title
        self.done = False

    def finish(self):
        self.done = True
