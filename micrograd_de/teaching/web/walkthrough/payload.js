// The data that Python has embedded in the page. walkthrough/payload.py documents each field.

import { readPayload } from "../shared/dom.js";

/**
 * @import { LocalizedText } from "../shared/localization.js"
 * @import { Equation, Term } from "../shared/terms.js"
 */

/**
 * @typedef {number[]} Markup Indices into `payload.chunks`, whose concatenation is HTML.
 *
 * @typedef {object} Step
 * @property {Markup} sentence
 * @property {Record<string, Markup[]>} views
 * @property {string[]} inputKeys
 * @property {Record<string, string | number>} outputs
 * @property {boolean} isFullWidth
 *
 * @typedef {object} Perturbation
 * @property {Record<string, string>} zKeyByDeltaKey
 * @property {string} sampleCostKey
 * @property {number} deltaSign
 * @property {Term[]} branchTerms
 * @property {string} sizeKey
 * @property {string} predictedChangeKey
 * @property {string} actualChangeKey
 * @property {string} branchChangedKey
 *
 * @typedef {object} Network
 * @property {string[]} inputKeys
 * @property {string[]} outputKeys
 * @property {string[]} targetKeys
 * @property {number | null} decisionThreshold
 * @property {string} batchStartKey
 * @property {number} batchSize
 * @property {Record<string, number>} batchIndexBySummandKey
 * @property {Record<string, string>} gradientLabels
 * @property {{ isViolated: Term, message: LocalizedText } | null} targetConstraint
 * @property {Perturbation} perturbation
 *
 * @typedef {object} Formatting
 * @property {number[]} digitCounts
 * @property {number} checkTolerance
 * @property {number} exactTolerance
 * @property {{ negative: number, scientific: number, plain: number }} numberPrecedence
 * @property {string[]} classColors
 *
 * @typedef {object} Payload
 * @property {string} lang
 * @property {LocalizedText} title
 * @property {Record<string, LocalizedText>} messages
 * @property {Step[]} steps
 * @property {Record<string, Step>} sensitivitySteps
 * @property {string[]} chunks
 * @property {Equation[]} equations
 * @property {Record<string, string>} inputs
 * @property {string[]} userInputKeys
 * @property {string[]} irrationalKeys
 * @property {Record<string, string>} symbolByKey
 * @property {{ key: string, gradientKey: string, updatedKey: string }[]} parameters
 * @property {{ key: string, nextKey: string }[]} stateVariables
 * @property {string} learningRateKey
 * @property {string} momentumKey
 * @property {string} costKey
 * @property {string} costAfterStepKey
 * @property {string} datasetCostKey
 * @property {number} sampleCount
 * @property {number} sampleIndex
 * @property {number} iterationCount
 * @property {boolean} isReadOnly
 * @property {Network | null} network
 * @property {Formatting} formatting
 */

/** @type {Payload} */
export const payload = readPayload();
export const network = payload.network;
export const lastStepIndex = payload.steps.length - 1;
export const parameterKeys = payload.parameters.map((parameter) => parameter.key);

/**
 * Get the symbol that the reader sees for a key.
 * @param {string} key
 */
export function getSymbol(key) {
  return Object.hasOwn(payload.symbolByKey, key) ? payload.symbolByKey[key] : key;
}
