const LEVELS = ["debug", "info", "warn", "error"];

export function createLogger(write, { prefix = "" } = {}) {
  const logger = {};
  for (const name of LEVELS) {
    logger[name] = (message) => write(`${prefix}${name}: ${message}`);
  }
  return logger;
}
