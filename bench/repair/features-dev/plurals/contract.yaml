goal: Add plural(count, noun) to src/text.js, which gives the count with the right form of the noun
criteria:
  - run: npm test
