const SHIPPING = 500;

export function subtotal(lines) {
  return lines.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
}

export function total(lines) {
  return subtotal(lines) + SHIPPING;
}
