#pragma once

#include "broker/providers/models/apis/apicodec.h"

namespace cere {

/// Reads chat completions, in the many ways that servers send them.
class CompletionsReader : public EventReader {
public:
    /// With `awaitsUsage`, the response is not over at its finish reason: a count of tokens follows.
    explicit CompletionsReader(bool awaitsUsage) : m_awaitsUsage(awaitsUsage) {}

    std::optional<TurnEnd> read(const QJsonObject& event, Answer& answer) override;
    std::optional<TurnEnd> finish(Answer& answer) override;

private:
    struct OpenCall {
        std::optional<qint64> index;
        ModelCall call;
    };

    void readMessage(const QJsonValue& message, Answer& answer);
    void readCall(const QJsonValue& piece);

    bool m_awaitsUsage;
    std::optional<TurnEnd> m_end;
    QList<OpenCall> m_calls;
    QString m_reasoningField;
    QString m_reasoning;
};

} // namespace cere
