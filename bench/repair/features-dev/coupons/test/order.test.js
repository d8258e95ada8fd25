import assert from "node:assert/strict";
import { test } from "node:test";
import { Coupon } from "../src/coupon.js";
import { total } from "../src/order.js";

const LINES = [{ cents: 1000, quantity: 2 }];

test("a total includes shipping", () => {
  assert.equal(total(LINES), 2500);
});

test("a discount is in whole cents, and needs the minimum", () => {
  const coupon = new Coupon("TEN", 10, 1000);
  assert.equal(coupon.discount(1999), 199);
  assert.equal(coupon.discount(999), 0);
});

test("a coupon does not apply to shipping", () => {
  assert.equal(total(LINES, new Coupon("TEN", 10)), 2300);
});
