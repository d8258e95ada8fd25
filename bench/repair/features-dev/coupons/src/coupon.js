export class Coupon {
  constructor(code, percent, minimum = 0) {
    this.code = code;
    this.percent = percent;
    this.minimum = minimum;
  }

  label() {
    return `${this.code} (${this.percent}%)`;
  }
}
