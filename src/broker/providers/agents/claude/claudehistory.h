#pragma once

#include "broker/providers/ownhistory.h"

namespace cere {

/// Claude Code's sessions. No request lists them, so their files are read, off the event loop.
class ClaudeHistory : public OwnHistory {
public:
    Task<Result<QList<protocol::PastConversation>>> list(qint64 limit) override;
    Task<Result<PastTranscript>> read(QString id) override;
    /// The fork is made by its first turn, from the point where the session stands now.
    Task<Result<QJsonObject>> fork(QJsonObject memo) override;
    QString idIn(const QJsonObject& memo) const override { return memo["session"_L1].toString(); }
};

} // namespace cere
