#pragma once

#include "broker/providers/turnsink.h"

namespace cere {

/// Keeps a turn's private answers out of its transcript, wherever an agent repeats them word for word.
class PrivateAnswers {
public:
    /// Gives the form's questions and answers as the transcript may hold them.
    QString note(const ApprovalRequest& form, const Verdict& verdict);

    QString masked(QString text) const;
    /// For a stream: masks `held + piece`, and leaves in `held` an end that may be the start of an answer.
    QString masked(const QString& piece, QString& held) const;

private:
    QStringList m_answers; ///< Longest first.
};

} // namespace cere
