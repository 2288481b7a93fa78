/** Markup, each language's quotes and escapes, a trigraph, line ends, and more than ASCII. */
export const SPECIAL_TEXT = "<img src=x>`<b>`\"''' \\u0041\\ ??/ */ %s {x}\u2028\u0085é🦇";
