goal: Add next_weekday(day) to days.py, and use it so that no delivery falls on a weekend
criteria:
  - run: python3 -m unittest discover -s tests
