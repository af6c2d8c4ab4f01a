#include "ui/transcript/messagewindow.h"

#include "protocol/library.h"

namespace cere::ui {
namespace {

using protocol::Message;

constexpr json::Int<1, 1000> pageSize{50};
constexpr qsizetype fetchMargin = 10;
constexpr qsizetype keptMargin = 150;

} // namespace

MessageWindow::MessageWindow(BrokerLink& link) : m_link(link) {
    connect(&link, &BrokerLink::synchronised, this, &MessageWindow::reload);
    listen();
}

/// A page is exact when it arrives, so events before it are already in it.
void MessageWindow::listen() {
    auto& client = m_link.client();
    client.on(protocol::transcriptRewritten, this, [this](rpc::Nothing) { reload(); });
    client.on(protocol::messageAdded, this, std::bind_front(&MessageWindow::add, this));
    client.on(protocol::messageAppended, this, [this](const protocol::TextAppended& piece) {
        change(piece.message, [&](Message& message) { message.text += piece.text; });
    });
    client.on(protocol::messageProgressed, this, [this](const protocol::MessageProgress& progress) {
        change(progress.message, [&](Message& message) { message.detail = progress.detail; });
    });
    client.on(protocol::messageEnded, this, [this](const protocol::MessageEnded& end) {
        change(end.message, [&](Message& message) {
            message.state = end.state;
            message.detail = end.detail;
        });
    });
    client.on(protocol::bookmarkChanged, this, [this](const protocol::Bookmark& bookmark) {
        change(bookmark.message, [&](Message& message) { message.bookmarked = bookmark.bookmarked; });
    });
}

void MessageWindow::open(const QString& conversation, qint64 message) {
    m_conversation = conversation;
    m_reading = message;
    m_messages.clear();
    m_hasEarlier = false;
    m_hasLater = message != 0;
    reload();
    emit replaced();
}

void MessageWindow::reload() {
    ++m_generation;
    m_loaded = m_fetching = false;
    const bool readsEarlier =
        m_hasLater || (m_reading != 0 && std::distance(m_messages.upper_bound(m_reading), m_messages.end()) >
                                             pageSize.value / 2);
    if (!m_conversation.isEmpty())
        fetch(Fetch::Anew, {.before = readsEarlier ? std::optional{m_reading + 1} : std::nullopt});
}

void MessageWindow::fetch(Fetch kind, protocol::MessagesParams params) {
    m_fetching = true;
    params.conversation = m_conversation;
    params.limit = pageSize;
    const auto receive = [this, kind, fromEnd = !params.before,
                          generation = m_generation](const Result<protocol::MessagePage>& page) {
        if (generation != m_generation)
            return;
        if (!page) {
            emit failed(page.error().message); // Nothing more is fetched until the next reload.
            return;
        }
        m_fetching = false;
        m_loaded = true;
        if (kind == Fetch::Anew) {
            m_messages.clear();
            m_hasLater = !fromEnd;
        }
        (kind == Fetch::Later ? m_hasLater : m_hasEarlier) = page->more;
        for (const auto& message : page->messages)
            m_messages[message.id] = message;
        if (kind == Fetch::Anew)
            emit replaced();
        else
            emit extended();
    };
    m_link.client().call(protocol::listMessages, params, this, receive);
}

void MessageWindow::keepAround(qint64 first, qint64 last) {
    if (m_fetching || m_messages.empty())
        return;
    m_reading = last;
    const auto before = std::distance(m_messages.begin(), m_messages.lower_bound(first));
    const auto after = std::distance(m_messages.upper_bound(last), m_messages.end());
    if (before > 2 * keptMargin) {
        m_messages.erase(m_messages.begin(), std::next(m_messages.begin(), before - keptMargin));
        m_hasEarlier = true;
    }
    if (after > 2 * keptMargin) {
        m_messages.erase(std::prev(m_messages.end(), after - keptMargin), m_messages.end());
        m_hasLater = true;
    }
    if (m_hasLater && after < fetchMargin)
        fetch(Fetch::Later, {.after = m_messages.rbegin()->first});
    else if (m_hasEarlier && before < fetchMargin)
        fetch(Fetch::Earlier, {.before = m_messages.begin()->first});
}

void MessageWindow::add(const Message& message) {
    if (!m_loaded || m_hasLater || message.conversation != m_conversation)
        return;
    m_messages[message.id] = message;
    emit messageChanged(message.id);
}

void MessageWindow::change(qint64 id, const std::function<void(Message&)>& change) {
    if (const auto found = m_messages.find(id); found != m_messages.end()) {
        change(found->second);
        emit messageChanged(id);
    }
}

} // namespace cere::ui
