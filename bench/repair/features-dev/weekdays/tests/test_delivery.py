import unittest
from datetime import date

from post.delivery import delivery_date


class DeliveryTest(unittest.TestCase):
    def test_a_letter_takes_two_days(self):
        self.assertEqual(delivery_date(date(2024, 3, 4), "letter"), date(2024, 3, 6))

    def test_nothing_arrives_at_the_weekend(self):
        self.assertEqual(delivery_date(date(2024, 3, 5), "parcel"), date(2024, 3, 11))
