#pragma once

#include "protocol/overview.h"

#include <QTimer>

namespace cere {

class Conversations;
class Terminals;
namespace rpc {
class Server;
}

/// Conversations and linked terminals in one list: who works, waits or has finished, and since when.
class Roster : public QObject {
    Q_OBJECT
public:
    Roster(const Conversations& conversations, const Terminals& terminals);

    void serve(rpc::Server& server);

    std::optional<protocol::OverviewEntry> find(const QString& id) const;
    protocol::Tally tally() const;
    /// Of those that `isVisible` admits. Of those that have ended and been read, it lists only the latest.
    protocol::Overview overview(const std::function<bool(const QString& id)>& isVisible);

signals:
    /// It came, changed or went.
    void moved(const QString& id);
    /// Once for all that moved in one pass of the event loop.
    void changed(const cere::protocol::Tally& tally);

private:
    void follow(const protocol::Conversation& conversation);
    void put(const protocol::OverviewEntry& entry);
    void remove(const QString& id);
    void dropOldEntries();

    const Conversations& m_conversations;
    const Terminals& m_terminals;
    QHash<QString, protocol::OverviewEntry> m_entries;
    QTimer m_announcement;
};

} // namespace cere
