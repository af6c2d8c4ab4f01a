#pragma once

#include "cli/citationfilter.h"
#include "protocol/conversations.h"
#include "protocol/rpc/client.h"

namespace cere::cli {

/// Follows one turn: the reply goes to standard output, and tools and notices to standard error.
class TurnPrinter : public QObject {
public:
    /// If `quiet`, the reply is only collected.
    TurnPrinter(rpc::Client& broker, bool quiet, CitationFilter citations);

    /// Call this when the message is accepted. Events before that belong to an earlier turn.
    Promise<protocol::State> follow();

    const QString& reply() const { return m_reply; }
    /// Why the turn did not complete.
    const QString& cause() const { return m_cause; }

private:
    void add(const protocol::Message& message);
    void append(const protocol::TextAppended& piece);
    void write(const QString& text);
    void finish(protocol::State state);
    void endLine();

    rpc::Client& m_broker;
    bool m_quiet;
    CitationFilter m_citations;
    Promise<protocol::State> m_ended;
    QString m_reply;
    QString m_cause;
    qint64 m_currentReply = 0;
    qint64 m_lastPrinted = 0;
    bool m_midLine = false;
};

} // namespace cere::cli
