import unittest
from datetime import date

from post import days


class DaysTest(unittest.TestCase):
    def test_a_weekday_stays(self):
        self.assertEqual(days.next_weekday(date(2024, 3, 1)), date(2024, 3, 1))

    def test_a_weekend_moves_to_monday(self):
        self.assertEqual(days.next_weekday(date(2024, 3, 2)), date(2024, 3, 4))
        self.assertEqual(days.next_weekday(date(2024, 3, 3)), date(2024, 3, 4))
