goal: Add initials(name) to src/names.js, and show them in badge when a user has no avatar
criteria:
  - run: npm test
