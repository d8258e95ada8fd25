goal: Give createLogger a level option, so that messages below that level are dropped
criteria:
  - run: npm test
