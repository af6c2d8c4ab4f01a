#pragma once

#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The stretch of one conversation that is in memory, kept current by the broker's events. It moves with the
/// reader, so its size does not depend on the conversation's.
class MessageWindow : public QObject {
    Q_OBJECT
public:
    using Messages = std::map<qint64, protocol::Message>;

    explicit MessageWindow(BrokerLink& link);

    /// Loads the end of a conversation, or the stretch that ends with `message`. An empty id is none.
    void open(const QString& conversation, qint64 message = 0);
    const QString& conversation() const { return m_conversation; }
    const Messages& messages() const { return m_messages; }
    bool hasLater() const { return m_hasLater; }

    /// Fetches what lies near the messages that are being read, and drops what lies far from them.
    void keepAround(qint64 first, qint64 last);

signals:
    /// Any message may have come, gone or changed.
    void replaced();
    void extended();
    void messageChanged(qint64 id);
    void failed(const QString& message);

private:
    enum class Fetch { Anew, Earlier, Later };

    void listen();
    void reload();
    void fetch(Fetch kind, protocol::MessagesParams params);
    void add(const protocol::Message& message);
    void change(qint64 id, const std::function<void(protocol::Message&)>& change);

    BrokerLink& m_link;
    QString m_conversation;
    Messages m_messages;
    qint64 m_reading = 0;     ///< The last message in view.
    quint64 m_generation = 0; ///< Tells the awaited reply from earlier ones.
    bool m_fetching = false;
    bool m_loaded = false;
    bool m_hasEarlier = false;
    bool m_hasLater = false;
};

} // namespace cere::ui
