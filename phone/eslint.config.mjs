const rules = [
  "eqeqeq",
  "no-constant-binary-expression",
  "no-dupe-keys",
  "no-empty",
  "no-eval",
  "no-fallthrough",
  "no-implied-eval",
  "no-new-func",
  "no-self-compare",
  "no-unreachable",
  "no-unused-private-class-members",
  "no-unused-vars",
  "no-var",
  "prefer-const",
];

export default [
  {
    rules: {
      ...Object.fromEntries(rules.map((name) => [name, "error"])),
      // Text stays text.
      "no-restricted-syntax": [
        "error",
        "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]",
        "CallExpression[callee.property.name=/^(insertAdjacentHTML|write|setHTMLUnsafe)$/]",
      ],
    },
  },
];
