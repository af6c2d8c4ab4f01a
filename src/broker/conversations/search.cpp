#include "broker/conversations/search.h"

#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/searchwords.h"
#include "protocol/citations.h"
#include "protocol/rpc/server.h"

#include <QRegularExpression>

namespace cere {
namespace {

using protocol::Match;

constexpr qsizetype sliceText = 400'000;
constexpr qsizetype queryLength = 500;
constexpr qsizetype shortestPrefix = 3;
/// How much text one pass may read, where the index cannot tell by itself.
constexpr qsizetype examinedText = 2'000'000;
constexpr qsizetype excerptLength = 160;
constexpr qsizetype excerptLead = 24;

struct Query {
    QStringList phrases; ///< What stood between spaces, folded. A match has every one.
    QStringList words;
    std::optional<QSet<QString>> conversations; ///< Those to look in, if not all.

    explicit Query(const QString& typed)
        : phrases(searchwords::folded(typed.left(queryLength)).simplified().split(u' ', Qt::SkipEmptyParts)) {
        // Quotes and a question mark around a word are not what the user is looking for.
        static const QRegularExpression wrapping{uR"(^["“”'‘’]+(?=\w)|(?<=\w)["“”'‘’?!,.:;]+$)"_s,
                                                 QRegularExpression::UseUnicodePropertiesOption};
        phrases.replaceInStrings(wrapping, {});
        words = searchwords::in(phrases.join(u' '));
    }

    bool reaches(const QString& conversation) const {
        return !conversations || conversations->contains(conversation);
    }
    bool isIn(const QString& text) const {
        const auto folded = searchwords::folded(text);
        return std::ranges::all_of(phrases, [&](const QString& phrase) { return folded.contains(phrase); });
    }
    /// A word has no quote in it, so nothing that was typed can be FTS5 syntax.
    static QString expression(const QStringList& words) { return u'"' + words.join("\" \""_L1) + u'"'; }
};

/// A row has a message's id, conversation, time and text.
Match matchIn(const sql::Row& row, const QString& sought) {
    const auto text = citations::hidden(row.text(3));
    auto start = std::max(qsizetype{0}, text.indexOf(sought, 0, Qt::CaseInsensitive) - excerptLead);
    if (const auto space = text.indexOf(u' ', start); start > 0 && space >= 0 && space < start + excerptLead)
        start = space;
    start -= start > 0 && text[start].isLowSurrogate() ? 1 : 0;
    const auto excerpt =
        text::elided(text::withoutControls(text.mid(start, 2 * excerptLength)).simplified(), excerptLength);
    return {.conversation = row.text(1),
            .message = row.integer(0),
            .excerpt = start > 0 ? u'…' + excerpt : excerpt,
            .time = row.integer(2)};
}

/// Gives whether there is more to do. The newest go first, since they are looked for most.
bool indexSlice(sql::Connection& connection) {
    QList<std::pair<qint64, QString>> slice;
    qsizetype size = 0;
    connection.visit(
        "SELECT message, text FROM unindexed CROSS JOIN messages ON id = message ORDER BY message DESC", {},
        [&](const sql::Row& row) {
            slice.prepend({row.integer(0), row.text(1)});
            return (size += slice.first().second.size() + 1) < sliceText;
        });
    if (slice.isEmpty())
        return false;
    connection.transact([&] {
        for (const auto& [id, text] : slice) {
            const auto words = searchwords::in(searchwords::folded(citations::hidden(text)));
            connection.execute("INSERT INTO search (rowid, words) VALUES (?, ?)", {id, words.join(u' ')});
        }
        connection.execute("DELETE FROM unindexed WHERE message >= ?", {slice.first().first});
    });
    return size >= sliceText;
}

QList<Match> matchingMessages(sql::Connection& connection, const Query& query, qsizetype limit) {
    QList<Match> found;
    QSet<qint64> seen;
    const auto collect = [&](const char* sql, std::initializer_list<sql::Value> values) {
        qsizetype examined = 0;
        connection.visit(sql, values, [&](const sql::Row& row) {
            if (!query.reaches(row.text(1)))
                return (examined += excerptLead) < examinedText;
            const auto text = row.text(3);
            if (!seen.contains(row.integer(0)) && query.isIn(text))
                found.append(matchIn(row, query.phrases.first()));
            seen.insert(row.integer(0));
            return found.size() < limit && (examined += text.size() + excerptLength) < examinedText;
        });
    };
    if (query.words.isEmpty()) {
        collect("SELECT id, conversation, created_at, text FROM messages WHERE id > (SELECT max(id) FROM "
                "messages) - 50000"
                " AND role IN ('user', 'assistant') AND instr(text, ?) ORDER BY id DESC",
                {query.phrases.first()});
        return found;
    }
    // What is not indexed yet is read directly, so a search writes nothing and works on a full disk.
    collect("SELECT id, conversation, created_at, text FROM unindexed CROSS JOIN messages ON id = message"
            " ORDER BY message DESC",
            {});
    // Whole words stop at the first few rows. A prefix reads all of its words' rows, so it comes second.
    const char* indexed =
        "SELECT id, conversation, created_at, text FROM search"
        " CROSS JOIN messages ON id = search.rowid WHERE search MATCH ? ORDER BY search.rowid DESC";
    if (found.size() < limit)
        collect(indexed, {Query::expression(query.words)});
    if (found.size() < limit && query.words.last().size() >= shortestPrefix)
        collect(indexed, {Query::expression(query.words) + u'*'});
    else if (found.size() < limit && query.words.size() > 1)
        collect(indexed, {Query::expression(query.words.first(query.words.size() - 1))});
    return found;
}

} // namespace

Search::Search(sql::Database& database, Autosave& autosave, const Conversations& conversations)
    : m_database(database), m_autosave(autosave), m_conversations(conversations) {
    if (database.runNow([](sql::Connection& connection) {
            return connection.integer("SELECT max(message) FROM unindexed");
        }) != 0)
        catchUp();
}

Task<> Search::indexInSlices() {
    if (std::exchange(m_indexing, true))
        co_return;
    while ((co_await m_database.run(&indexSlice)).value_or(false)) {
    }
    m_indexing = false;
}

Task<Result<QList<Match>>> Search::find(protocol::SearchParams params) {
    Query query{params.text};
    if (params.project) {
        m_conversations.visit(
            [&params, &ids = query.conversations.emplace()](const protocol::Conversation& each) {
                if (each.project == params.project && !each.temporary)
                    ids.insert(each.id);
                return true;
            });
    }
    const qsizetype limit = params.limit ? params.limit->value : 50;
    QList<Match> titles;
    if (query.phrases.isEmpty())
        co_return titles;
    m_conversations.visit([&](const protocol::Conversation& conversation) {
        if (query.reaches(conversation.id) && query.isIn(conversation.title))
            titles.append({.conversation = conversation.id,
                           .title = conversation.title,
                           .time = conversation.updatedAt});
        return titles.size() < (limit + 1) / 2;
    });
    if (titles.size() == limit)
        co_return titles;
    co_await m_autosave.saveNow();
    const auto messages =
        co_await m_database.run([query, room = limit - titles.size()](sql::Connection& connection) {
            return matchingMessages(connection, query, room);
        });
    catchUp();
    co_return messages ? titles + withTitles(*messages) : messages;
}

Task<Result<QList<Match>>> Search::bookmarks() {
    const auto found = co_await m_database.run([](sql::Connection& connection) {
        return connection.select("SELECT id, conversation, created_at, substr(text, 1, 1000) FROM bookmarks"
                                 " CROSS JOIN messages ON id = message ORDER BY message DESC LIMIT 1000",
                                 {}, [](const sql::Row& row) { return matchIn(row, {}); });
    });
    co_return found ? withTitles(*found) : found;
}

QList<Match> Search::withTitles(QList<Match> matches) const {
    for (auto& match : matches)
        match.title = m_conversations.find(match.conversation).value_or(ConversationRecord{}).summary.title;
    return matches;
}

QList<QString> Search::projects() const {
    QStringList found;
    m_conversations.visit([&](const protocol::Conversation& conversation) {
        if (!conversation.project.isEmpty())
            found.append(conversation.project);
        return true;
    });
    found.removeDuplicates();
    return found;
}

void serve(rpc::Server& server, Search& search) {
    server.add(protocol::searchConversations, std::bind_front(&Search::find, &search));
    server.add(protocol::listBookmarks, std::bind_front(&Search::bookmarks, &search));
    server.add(protocol::listProjects, std::bind_front(&Search::projects, &search));
}

} // namespace cere
