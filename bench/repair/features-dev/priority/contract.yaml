goal: Let a Task have a priority, 0 by default, and make pending list the highest first
criteria:
  - run: python3 -m unittest discover -s tests
