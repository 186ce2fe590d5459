export const usualPaper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
