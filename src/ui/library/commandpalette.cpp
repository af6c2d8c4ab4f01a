#include "ui/library/commandpalette.h"

#include "base/paths.h"
#include "ui/link/matching.h"

#include <QSettings>

namespace cere::ui {
namespace {

constexpr qsizetype recentLimit = 6;
constexpr qsizetype groupLimit = 12;
/// What `matchScore()` gives when a word begins one of the title's.
constexpr int strongScore = 9;
constexpr auto conversationPrefix = "conversation:"_L1;

QSettings paletteFile() {
    return {paths::stateDirectory() + "/palette.ini"_L1, QSettings::IniFormat};
}

} // namespace

CommandPalette::CommandPalette(BrokerLink& link, ChatSession& chat, const ConversationStore& conversations,
                               Browser& browser, Extensions& extensions)
    : m_link(link),
      m_chat(chat),
      m_conversations(conversations),
      m_browser(browser),
      m_extensions(extensions),
      m_rows({"entryId", "title", "subtitle", "iconName", "heading", "favourite"}, this) {}

PaletteEntry CommandPalette::entryFor(const protocol::Match& match, const QString& icon) const {
    return {.id = match.message == 0 ? conversationPrefix + match.conversation
                                     : u"message:%1"_s.arg(match.message),
            .title = match.message == 0 ? titleOf(match.title) : match.excerpt,
            .subtitle = match.message == 0 ? shortTime(match.time) : titleOf(match.title),
            .icon = icon,
            .run = [this, match] { m_chat.open(match.conversation, match.message); }};
}

PaletteEntry CommandPalette::entryFor(const protocol::Conversation& conversation) const {
    auto entry = entryFor({.conversation = conversation.id, .title = conversation.title}, u"chat"_s);
    entry.subtitle = m_conversations.placeOf(conversation);
    return entry;
}

void CommandPalette::add(const PaletteEntry& entry) {
    if (m_open && std::ranges::find(m_entries, entry.id, &PaletteEntry::id) == m_entries.end())
        m_entries.append(entry);
}

void CommandPalette::open() {
    const auto file = paletteFile();
    m_favourites = file.value(u"favourites"_s).toStringList();
    m_recent = file.value(u"recent"_s).toStringList();
    m_open = true;
    m_query.clear();
    m_entries = m_extensions.paletteEntries();
    const auto browse = [this](const QString& choice) {
        return [this, choice] {
            m_browser.choose(u"everything"_s);
            m_browser.choose(choice);
            emit m_extensions.pageRequested(u"conversations"_s);
        };
    };
    for (const auto& folder : m_browser.folders()) {
        const QString id = "folder:"_L1 + folder.id;
        add({.id = id,
             .title = folder.name,
             .subtitle = tr("Folder"),
             .icon = u"folder"_s,
             .run = browse(id)});
    }
    for (const auto& conversation : m_conversations.all().mid(0, groupLimit))
        add(entryFor(conversation));
    m_link.client().call(protocol::listProjects, {}, this, [this, browse](const auto& projects) {
        for (const auto& project : projects.value_or(QStringList{})) {
            const QString id = "project:"_L1 + project;
            add({.id = id,
                 .title = paths::abbreviateHome(project),
                 .subtitle = tr("Project"),
                 .icon = u"terminal"_s,
                 .run = browse(id)});
        }
        publish();
    });
    gatherFromBroker();
    publish();
}

void CommandPalette::gatherFromBroker() {
    auto& client = m_link.client();
    client.call(protocol::listBookmarks, {}, this, [this](const auto& bookmarks) {
        for (const auto& bookmark : bookmarks.value_or(QList<protocol::Match>{})) {
            auto entry = entryFor(bookmark, u"bookmark"_s);
            entry.keywords = tr("bookmark");
            add(entry);
        }
        publish();
    });
    for (const auto& source : m_extensions.latePaletteSources()) {
        QCoro::connect(source(), this, [this](const QList<PaletteEntry>& entries) {
            for (const auto& entry : entries)
                add(entry);
            publish();
        });
    }
    for (const auto& id : m_favourites + m_recent) {
        if (!id.startsWith(conversationPrefix))
            continue;
        client.call(protocol::getConversation, {.conversation = id.sliced(conversationPrefix.size())}, this,
                    [this](const auto& found) {
                        if (found)
                            add(entryFor(*found));
                        publish();
                    });
    }
}

void CommandPalette::close() {
    m_open = m_chooseWhenFound = false;
    m_query.clear();
    m_entries.clear();
    m_matches.clear();
    publish();
}

void CommandPalette::search(const QString& query) {
    m_query = query.trimmed();
    if (m_query.isEmpty())
        m_matches.clear();
    else
        askBroker();
    publish();
}

/// One search at a time, so that fast typing does not pile them up.
void CommandPalette::askBroker() {
    if (std::exchange(m_searching, true))
        return;
    emit searchingChanged();
    m_link.client().call(protocol::searchConversations, {.text = m_query, .limit = {{30}}}, this,
                         [this, query = m_query](const auto& found) {
                             m_searching = false;
                             if (query != m_query && !m_query.isEmpty()) {
                                 askBroker();
                                 return;
                             }
                             m_matches = m_query.isEmpty() ? QList<protocol::Match>{}
                                                           : found.value_or(QList<protocol::Match>{});
                             publish();
                             emit searchingChanged();
                             if (std::exchange(m_chooseWhenFound, false))
                                 choose(0);
                         });
}

QList<PaletteEntry> CommandPalette::ranked(const std::function<int(const PaletteEntry&)>& score) const {
    return bestMatches(m_entries, score).mid(0, groupLimit);
}

QList<CommandPalette::Group> CommandPalette::startingGroups() const {
    const auto listedIn = [](const QStringList& ids) {
        return [&ids](const PaletteEntry& entry) {
            return ids.contains(entry.id) ? static_cast<int>(ids.size() - ids.indexOf(entry.id)) : 0;
        };
    };
    const auto ofKind = [](QLatin1StringView prefix) {
        return [prefix](const PaletteEntry& entry) { return entry.id.startsWith(prefix) ? 1 : 0; };
    };
    return {{tr("Favourites"), bestMatches(m_entries, listedIn(m_favourites))},
            {tr("Recent"), ranked(listedIn(m_recent))},
            {tr("Conversations"), ranked(ofKind(conversationPrefix)).mid(0, recentLimit)},
            {tr("Go to"), ranked(ofKind("page:"_L1))}};
}

QList<CommandPalette::Group> CommandPalette::foundGroups() const {
    const auto scoreOf = [this](const PaletteEntry& entry) {
        return matchScore(m_query, entry.title, entry.subtitle + u' ' + entry.keywords);
    };
    auto best = ranked([&](const PaletteEntry& entry) {
        const int score = scoreOf(entry);
        const int bonus = (m_favourites.contains(entry.id) ? 4 : 0) + (m_recent.contains(entry.id) ? 2 : 0);
        return score < strongScore ? 0 : score + bonus;
    });
    QList<PaletteEntry> messages;
    for (const auto& match : m_matches) {
        if (match.message == 0)
            best.append(entryFor(match, u"chat"_s));
        else
            messages.append(entryFor(match, u"search"_s));
    }
    return {{{}, best}, {tr("In conversations"), messages}, {tr("Related"), ranked(scoreOf)}};
}

void CommandPalette::publish() {
    QList<RowModel::Row> rows;
    m_shown.clear();
    for (auto [heading, entries] : m_query.isEmpty() ? startingGroups() : foundGroups()) {
        for (const auto& entry : std::as_const(entries)) {
            if (std::ranges::find(m_shown, entry.id, &PaletteEntry::id) != m_shown.end())
                continue;
            m_shown.append(entry);
            rows.append({entry.id, entry.title, entry.subtitle, entry.icon, std::exchange(heading, {}),
                         m_favourites.contains(entry.id)});
        }
    }
    m_rows.assign(rows);
}

void CommandPalette::store() const {
    auto file = paletteFile();
    file.setValue(u"favourites"_s, m_favourites);
    file.setValue(u"recent"_s, m_recent);
}

void CommandPalette::choose(int row) {
    m_chooseWhenFound = m_searching && row <= 0 && m_link.isResponding();
    if (m_chooseWhenFound || row < 0 || row >= m_shown.size())
        return;
    const auto entry = m_shown[row];
    m_recent.removeAll(entry.id);
    m_recent = (QStringList{entry.id} + m_recent).mid(0, recentLimit);
    store();
    emit chosen();
    entry.run();
}

void CommandPalette::toggleFavourite(int row) {
    if (row < 0 || row >= m_shown.size())
        return;
    add(m_shown[row]);
    if (!m_favourites.removeOne(m_shown[row].id))
        m_favourites.append(m_shown[row].id);
    store();
    publish();
}

} // namespace cere::ui
