#pragma once

#include "protocol/approvals.h"

/// Checks the answers to a form, as people type or click them.
namespace cere::forms {

/// What to call a question in a message.
QString titleOf(const protocol::Question& question);

/// The values to send: options by their value, "true" or "false", and plain numbers. An option may also be
/// given by its label, in any case. Empty if an optional question was skipped. An error starts with a verb,
/// and never repeats an answer.
Result<QStringList> checkAnswer(const protocol::Question& question, QStringList given);

/// The values by question. An error names its question.
Result<QHash<QString, QStringList>> checkAnswers(const QList<protocol::Question>& questions,
                                                 const QList<protocol::FormAnswer>& given);

} // namespace cere::forms
