import unittest

from todo.lists import pending, progress
from todo.task import Task


class TodoTest(unittest.TestCase):
    def test_progress(self):
        tasks = [Task("wash"), Task("dry")]
        tasks[0].finish()
        self.assertEqual(progress(tasks), "1 of 2")
        self.assertEqual(pending(tasks), ["dry"])

    def test_default_priority(self):
        self.assertEqual(Task("wash").priority, 0)

    def test_highest_first_and_otherwise_in_order(self):
        tasks = [Task("wash"), Task("pay", priority=2), Task("dry")]
        self.assertEqual(pending(tasks), ["pay", "wash", "dry"])
