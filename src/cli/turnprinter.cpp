#include "cli/turnprinter.h"

#include "base/text.h"
#include "cli/console.h"
#include "protocol/broker.h"

namespace cere::cli {

using protocol::Role;
using protocol::State;

TurnPrinter::TurnPrinter(rpc::Client& broker, bool quiet, CitationFilter citations)
    : m_broker(broker), m_quiet(quiet), m_citations(std::move(citations)) {}

Promise<State> TurnPrinter::follow() {
    m_broker.on(protocol::messageAdded, this, std::bind_front(&TurnPrinter::add, this));
    m_broker.on(protocol::messageAppended, this, std::bind_front(&TurnPrinter::append, this));
    m_broker.on(protocol::messageEnded, this, [this](const protocol::MessageEnded& end) {
        if (end.message == m_currentReply)
            m_cause = end.detail;
    });
    m_broker.on(protocol::conversationChanged, this, [this](const protocol::Conversation& conversation) {
        if (!isBusy(conversation.state))
            finish(conversation.state);
    });
    m_broker.on(protocol::problemsChanged, this, [this](const QList<protocol::Problem>& problems) {
        endLine();
        for (const auto& problem : problems)
            console::remark(u"cere: "_s + problem.message);
    });
    connect(&m_broker, &rpc::Client::disconnected, this, [this] {
        m_cause =
            u"The connection to Cere ended during the turn. What had been said is kept, and nothing is sent again."_s;
        finish(State::Interrupted);
    });
    return m_ended;
}

void TurnPrinter::add(const protocol::Message& message) {
    if (message.role != Role::Reasoning)
        write(m_citations.finish());
    if (message.role == Role::Assistant) {
        m_currentReply = message.id;
        return;
    }
    if (message.role == Role::Reasoning)
        return;
    endLine();
    if (message.role == Role::Sources) {
        console::remark(u"\nSources:\n"_s + text::revealHidden(message.text));
        return;
    }
    const auto shown =
        message.role == Role::Notice ? message.text : text::elided(message.text.simplified(), 200);
    console::remark(u"· "_s + text::revealHidden(shown));
}

void TurnPrinter::append(const protocol::TextAppended& piece) {
    if (piece.message != m_currentReply)
        return;
    const bool startsParagraph =
        std::exchange(m_lastPrinted, piece.message) != piece.message && !m_reply.isEmpty();
    if (startsParagraph)
        m_reply += "\n\n"_L1;
    if (startsParagraph && !m_quiet) {
        endLine();
        console::printLine();
    }
    write(m_citations.take(piece.text));
}

void TurnPrinter::write(const QString& text) {
    m_reply += text;
    if (m_quiet || text.isEmpty())
        return;
    console::print(text);
    m_midLine = !text.endsWith(u'\n');
}

void TurnPrinter::endLine() {
    if (std::exchange(m_midLine, false))
        console::printLine();
}

void TurnPrinter::finish(State state) {
    write(m_citations.finish());
    endLine();
    m_broker.disconnect(this);
    m_ended.resolve(state);
}

} // namespace cere::cli
