#pragma once

#include "base/async.h"
#include "protocol/history.h"

namespace cere {

struct PastTranscript {
    protocol::PastConversation summary;
    QList<protocol::Message> messages; ///< Without ids.
    QJsonObject memo;                  ///< What the provider needs to go on with it.
};

/// The conversations that an agent keeps for itself.
class OwnHistory {
public:
    OwnHistory() = default;
    virtual ~OwnHistory() = default;
    Q_DISABLE_COPY_MOVE(OwnHistory)

    /// Newest first.
    virtual Task<Result<QList<protocol::PastConversation>>> list(qint64 limit) = 0;
    /// Fails with `Conflict` if another program is known to be running it.
    virtual Task<Result<PastTranscript>> read(QString id) = 0;
    /// Gives the memo of a new conversation that goes on from where `memo`'s stands.
    virtual Task<Result<QJsonObject>> fork(QJsonObject memo) = 0;
    /// The past conversation that `memo` goes on with. Empty before the first turn.
    virtual QString idIn(const QJsonObject& memo) const = 0;
};

} // namespace cere
