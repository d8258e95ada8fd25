goal: Add a discount method to Coupon, and let total take a coupon
criteria:
  - run: npm test
