// Formatting, rounding and parsing of numbers. common/number_format.py formats by the same rules.

/**
 * @typedef {object} FormattedNumber
 * @property {string} text
 * @property {boolean} isExact if not, a formula has ≈ in place of =
 */

const MIN_DIGITS = 3; // significant digits
const MIN_DECIMALS = 4;
const USER_INPUT_DIGITS = 9; // an input with more significant digits was not entered by hand
const ALL_DIGITS = 20; // enough to show a float's binary error: 0.29999999999999998890 for 0.3
const RELIABLE_DIGITS = 14; // beyond these, TIE_BREAKING_FACTOR would change a digit
const TIE_BREAKING_FACTOR = 1 + 1e-14; // rounds 0.03125 to 0.0313
const MIN_FIXED_EXPONENT = -4; // other exponents get scientific notation
const MAX_FIXED_EXPONENT = 5;
const EXACTNESS_TOLERANCE = 1e-13; // relative
const MAX_EXACT_LENGTH = 12; // characters; a longer text may equal the float by chance
const TIE_RELATIVE_TOLERANCE = 1e-15;
const TIE_ABSOLUTE_TOLERANCE = 5e-10; // in units of the last decimal

/**
 * Round to a number of decimals. A tie goes away from 0, even if roundoff has made it 4.99….
 * @param {number} x
 * @param {number} [decimals]
 */
export function roundHalfUp(x, decimals = MIN_DECIMALS) {
  const scale = 10 ** decimals;
  const scaled = Math.abs(x) * (scale + scale * TIE_RELATIVE_TOLERANCE);
  const magnitude = Math.floor(scaled + 0.5 + TIE_ABSOLUTE_TOLERANCE) / scale;
  return magnitude === 0 ? 0 : Math.sign(x) * magnitude;
}

/**
 * Choose the fewest significant digits that represent `x` exactly, or else `digits`.
 * @param {number} x
 * @param {boolean} isUserInput
 * @param {number} digits
 */
function choosePrecision(x, isUserInput, digits) {
  if (digits >= ALL_DIGITS) return digits;
  const maxDigits = isUserInput ? Math.max(digits, USER_INPUT_DIGITS) : digits;
  for (let precision = MIN_DIGITS; precision <= maxDigits; precision++) {
    if (Number(x.toPrecision(precision)) === x) return precision;
  }
  return digits;
}

/**
 * Round `x` to text. The suffix is the exponent, or empty in fixed-point notation.
 * @param {number} x
 * @param {number} precision significant digits
 */
function formatDigits(x, precision) {
  const adjusted = precision < RELIABLE_DIGITS ? x * TIE_BREAKING_FACTOR : x;
  const [mantissa, exponentText] = adjusted.toExponential(precision - 1).split("e");
  const exponent = Number(exponentText);
  if (exponent < MIN_FIXED_EXPONENT || exponent > MAX_FIXED_EXPONENT) {
    return { mantissa, suffix: `e${exponent}` };
  }
  const decimals = Math.max(MIN_DECIMALS, precision - 1 - exponent);
  return { mantissa: adjusted.toFixed(decimals), suffix: "" };
}

/** @param {number} x */
function formatNonFinite(x) {
  if (Number.isNaN(x)) return "nan";
  return x > 0 ? "∞" : "−∞";
}

/**
 * Format with four decimals, but at least `digits` significant digits. A user's input keeps the
 * digits that it was entered with.
 * @param {number} x
 * @param {{ isUserInput?: boolean, digits?: number }} [options]
 * @returns {FormattedNumber}
 */
export function formatNumber(x, { isUserInput = false, digits = MIN_DIGITS } = {}) {
  if (x === 0) return { text: "0", isExact: true };
  if (!Number.isFinite(x)) return { text: formatNonFinite(x), isExact: true };
  const { mantissa, suffix } = formatDigits(x, choosePrecision(x, isUserInput, digits));
  const isLossless = Math.abs(Number(mantissa + suffix) - x) <= EXACTNESS_TOLERANCE * Math.abs(x);
  const trimmed = isLossless ? mantissa.replace(/\.?0*$/, "") : mantissa;
  const isShort = suffix === "" && trimmed.replace("-", "").length <= MAX_EXACT_LENGTH;
  return { text: (trimmed + suffix).replaceAll("-", "−"), isExact: isLossless && isShort };
}

/**
 * @typedef {object} ParsedNumber
 * @property {number} number NaN unless the text is a finite number
 * @property {number} decimals how many decimals were entered: 2 for "0.50" and for "5e-2"
 */

const DECIMAL_PATTERN = /^[-+]?(?=\.?\d)\d*\.?(?<fraction>\d*)(?:e(?<exponent>[-+]?\d+))?$/i;

/**
 * @param {string} text
 * @returns {ParsedNumber}
 */
function parseDecimal(text) {
  const match = DECIMAL_PATTERN.exec(text.replace(/([-+]) +/, "$1").trim());
  if (!match?.groups) return { number: NaN, decimals: MIN_DECIMALS };
  const { fraction, exponent = "0" } = match.groups;
  return { number: Number(match[0]), decimals: fraction.length - Number(exponent) };
}

/**
 * Parse what a user has entered: a decimal number with a point or a comma, or a fraction such as
 * 25/2, which counts as having four decimals.
 * @param {string} text
 * @returns {ParsedNumber}
 */
export function parseNumber(text) {
  const normalized = text.replace(/[−–]/g, "-").replaceAll(",", ".");
  const [numerator, ...denominators] = normalized.split("/").map(parseDecimal);
  let { number, decimals } = numerator;
  if (denominators.length > 0) {
    number = denominators.length === 1 ? number / denominators[0].number : NaN;
    decimals = MIN_DECIMALS;
  }
  return { number: Number.isFinite(number) ? number : NaN, decimals };
}
