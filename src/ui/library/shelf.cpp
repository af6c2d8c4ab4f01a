#include "ui/library/shelf.h"

#include "protocol/citations.h"
#include "ui/markdown/parser.h"

namespace cere::ui {
namespace {

constexpr qsizetype excerptedCount = 50;

/// The start of some Markdown as one line of plain text.
QString plainStart(const QString& source) {
    static const QRegularExpression cutLink{uR"(\[([^\]]*)\]\([^)]*?(…?)\z)"_s};
    QStringList parts;
    for (const auto& block : markdown::parse(source.left(400).replace(cutLink, uR"(\1\2)"_s)))
        parts.append(block.text);
    return parts.join(u' ').simplified();
}

} // namespace

Shelf::Shelf(Kind kind, BrokerLink& link, ChatSession& chat, QObject* parent)
    : QObject(parent),
      m_kind(kind),
      m_link(link),
      m_chat(chat),
      m_rows({"key", "title", "excerpt", "time", "status", "statusLabel"}, this) {
    m_reload.setSingleShot(true);
    m_reload.callOnTimeout(this, isInbox() ? &Shelf::loadInbox : &Shelf::loadBookmarks);
    m_reload.start(0);
    const auto reloadSoon = [this](const auto&...) { m_reload.start(30ms); };
    connect(&link, &BrokerLink::synchronised, this, [reloadSoon] { reloadSoon(); });
    auto& client = link.client();
    client.on(protocol::bookmarkChanged, this, reloadSoon);
    client.on(protocol::conversationRemoved, this, reloadSoon);
    client.on(protocol::transcriptRewritten, this, [this, reloadSoon](rpc::Nothing) {
        m_excerpts.clear();
        reloadSoon();
    });
    client.on(
        protocol::conversationChanged, this, [this, reloadSoon](const protocol::Conversation& conversation) {
            if (m_excerpts.remove(conversation.id) || conversation.unread || m_items.size() > excerptedCount)
                reloadSoon();
        });
}

void Shelf::loadInbox() {
    m_link.client().call(
        protocol::listConversations, {.limit = {{1000}}, .unread = true}, this, [this](const auto& page) {
            m_items.clear();
            for (const auto& each : page.value_or(protocol::ConversationPage{}).conversations) {
                m_items.append(
                    {.match = {.conversation = each.id, .title = each.title, .time = each.updatedAt},
                     .state = each.state});
                if (m_items.size() <= excerptedCount && !m_excerpts.contains(each.id))
                    loadExcerpt(each.id);
            }
            publish();
        });
}

void Shelf::loadExcerpt(const QString& conversation) {
    m_excerpts.insert(conversation, {});
    m_link.client().call(protocol::listMessages, {.conversation = conversation, .limit = {{4}}}, this,
                         [this, conversation](const auto& page) {
                             for (const auto& message : page.value_or(protocol::MessagePage{}).messages) {
                                 if (message.role == protocol::Role::Assistant)
                                     m_excerpts[conversation] =
                                         message.detail.isEmpty() ? citations::hidden(message.text.left(400))
                                                                  : message.detail;
                             }
                             publish();
                         });
}

void Shelf::loadBookmarks() {
    m_link.client().call(protocol::listBookmarks, {}, this, [this](const auto& matches) {
        m_items.clear();
        for (const auto& match : matches.value_or(QList<protocol::Match>{}))
            m_items.append({.match = match});
        publish();
    });
}

void Shelf::publish() {
    QList<RowModel::Row> rows;
    for (const auto& [match, state] : std::as_const(m_items)) {
        rows.append({u"%1:%2"_s.arg(match.conversation).arg(match.message), titleOf(match.title),
                     plainStart(m_excerpts.value(match.conversation, match.excerpt)), shortTime(match.time),
                     json::nameOf(state), stateLabel(state)});
    }
    m_rows.assign(rows);
    if (!std::exchange(m_loaded, true))
        emit loadedChanged();
}

void Shelf::open(int row) {
    const auto match = m_items.value(row).match;
    m_chat.open(match.conversation, match.message);
}

void Shelf::dismiss(int row) {
    const auto match = m_items.value(row).match;
    if (isInbox())
        m_link.client().call(protocol::configureConversation,
                             {.conversation = match.conversation, .unread = false});
    else
        m_link.client().call(
            protocol::setBookmark,
            {.conversation = match.conversation, .message = match.message, .bookmarked = false});
}

void Shelf::dismissAll() {
    for (int row = 0; row < m_items.size(); ++row)
        dismiss(row);
}

void mountShelves(Extensions& extensions, BrokerLink& link, ChatSession& chat) {
    const auto part = [&](Shelf::Kind kind) {
        return Part{u"Cere/Library/ShelfPage"_s,
                    [kind, &link, &chat](QObject* owner) { return new Shelf{kind, link, chat, owner}; }};
    };
    extensions.addPage({.id = u"inbox"_s,
                        .title = Shelf::tr("Inbox"),
                        .icon = u"inbox"_s,
                        .part = part(Shelf::Kind::Inbox),
                        .listed = false});
    extensions.addPage({.id = u"bookmarks"_s,
                        .title = Shelf::tr("Bookmarks"),
                        .icon = u"bookmark"_s,
                        .part = part(Shelf::Kind::Bookmarks),
                        .listed = false});
}

} // namespace cere::ui
