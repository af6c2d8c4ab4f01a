#include "ui/library/browser.h"

#include "base/paths.h"
#include "ui/link/extensions.h"

namespace cere::ui {
namespace {

using protocol::Conversation;

constexpr qsizetype offeredProjects = 12;

QString headingOf(const Conversation& conversation) {
    const auto days =
        QDateTime::fromMSecsSinceEpoch(conversation.updatedAt).date().daysTo(QDate::currentDate());
    if (conversation.pinned)
        return Browser::tr("Pinned");
    return days < 1   ? Browser::tr("Today")
           : days < 2 ? Browser::tr("Yesterday")
           : days < 7 ? Browser::tr("This week")
                      : Browser::tr("Earlier");
}

QVariantMap checkedIf(bool checked, bool divided = false) {
    return {{u"checked"_s, checked}, {u"divided"_s, divided}};
}

} // namespace

Browser::Browser(BrokerLink& link, const ConversationStore& conversations, Dialogs& dialogs)
    : m_link(link),
      m_conversations(conversations),
      m_dialogs(dialogs),
      m_rows({"conversationId", "title", "place", "status", "statusLabel", "heading", "time", "unread",
              "temporary"},
             this) {
    auto& client = link.client();
    connect(&link, &BrokerLink::synchronised, this, [this, &client] {
        client.call(protocol::listFolders, {}, this,
                    [this](const auto& folders) { setFolders(folders.value_or(m_folders)); });
        reload();
    });
    client.on(protocol::foldersChanged, this, std::bind_front(&Browser::setFolders, this));
    client.on(protocol::conversationChanged, this, std::bind_front(&Browser::put, this));
    client.on(protocol::conversationRemoved, this, [this](const protocol::ConversationRef& ref) {
        if (m_listed.remove(ref.conversation))
            publish();
    });
}

void Browser::showIn(QObject* view) {
    connect(
        view, &QObject::destroyed, this,
        [this] {
            if (--m_views == 0)
                reload();
        },
        Qt::QueuedConnection);
    if (m_views++ == 0)
        reload();
}

void Browser::reload() {
    ++m_generation;
    m_listed.clear();
    m_cursor.reset();
    m_loaded = m_fetching = false;
    if (m_views == 0) {
        m_rows.assign({});
        return;
    }
    m_link.client().call(protocol::listProjects, {}, this,
                         [this](const auto& projects) { m_projects = projects.value_or(QStringList{}); });
    for (const bool pinned : {true, false}) {
        auto params = m_filter;
        params.pinned = pinned;
        params.limit = {pinned ? 1000 : 60};
        fetch(params);
    }
    emit changed();
}

void Browser::fetchMore() {
    if (!m_cursor || m_fetching)
        return;
    auto params = m_filter;
    params.pinned = false;
    params.before = m_cursor;
    fetch(params);
}

void Browser::fetch(const protocol::ListParams& params) {
    m_fetching = true;
    m_link.client().call(protocol::listConversations, params, this,
                         [this, pinned = params.pinned == true,
                          generation = m_generation](const Result<protocol::ConversationPage>& page) {
                             if (generation != m_generation || !page)
                                 return;
                             for (const auto& conversation : page->conversations)
                                 m_listed.insert(conversation.id, conversation);
                             if (pinned)
                                 return;
                             m_cursor = page->more ? std::optional{page->conversations.last().updatedAt}
                                                   : std::nullopt;
                             m_fetching = false;
                             m_loaded = true;
                             publish();
                         });
}

void Browser::put(const Conversation& conversation) {
    if (!m_loaded)
        return;
    if (!conversation.project.isEmpty() && !m_projects.contains(conversation.project))
        m_projects.prepend(conversation.project);
    if (m_filter.admits(conversation) &&
        (conversation.pinned || conversation.updatedAt >= m_cursor.value_or(0)))
        m_listed.insert(conversation.id, conversation);
    else if (!m_listed.remove(conversation.id))
        return;
    publish();
}

void Browser::publish() {
    auto ordered = m_listed.values();
    std::ranges::sort(ordered, std::greater{},
                      [](const Conversation& each) { return std::pair{each.pinned, each.updatedAt}; });
    QList<RowModel::Row> rows;
    for (QString heading; const auto& each : std::as_const(ordered)) {
        const bool beginsGroup = std::exchange(heading, headingOf(each)) != headingOf(each);
        rows.append({each.id, titleOf(each.title), m_conversations.placeOf(each), json::nameOf(each.state),
                     stateLabel(each.state), beginsGroup ? heading : QString{}, shortTime(each.updatedAt),
                     each.unread, each.temporary});
    }
    m_rows.assign(rows);
    emit changed();
}

Conversation Browser::find(const QString& id) const {
    return m_listed.value(id);
}

void Browser::setFolders(const QList<protocol::Folder>& folders) {
    m_folders = folders;
    if (const auto shown = m_filter.folder.value_or(QString{});
        !shown.isEmpty() && !protocol::folderNamed(folders, shown))
        choose(u"all"_s);
    emit changed();
}

QString Browser::scopeName() const {
    if (!m_filter.folder)
        return m_filter.archived == true ? tr("Archived") : tr("All conversations");
    return protocol::folderNamed(m_folders, *m_filter.folder)
        .value_or(protocol::Folder{.name = tr("Unfiled")})
        .name;
}

QString Browser::filters() const {
    QStringList names;
    if (m_filter.unread)
        names.append(tr("Unread"));
    if (m_filter.project)
        names.append(paths::abbreviateHome(*m_filter.project));
    return names.join(u" · "_s);
}

QVariantList Browser::scopeEntries() const {
    const bool archived = m_filter.archived == true;
    QVariantList entries{
        menuEntry(u"all"_s, tr("All conversations"), u"chat"_s, checkedIf(!m_filter.folder && !archived))};
    for (const auto& folder : m_folders)
        entries.append(menuEntry("folder:"_L1 + folder.id, folder.name, u"folder"_s,
                                 checkedIf(m_filter.folder == folder.id)));
    if (!m_folders.isEmpty())
        entries.append(
            menuEntry(u"folder:"_s, tr("Unfiled"), u"file"_s, checkedIf(m_filter.folder == QString{})));
    entries.append(menuEntry(u"archived"_s, tr("Archived"), u"archive"_s, checkedIf(archived)));
    entries.append(menuEntry(u"newFolder"_s, tr("New folder…"), u"plus"_s, checkedIf(false, true)));
    if (!m_filter.folder.value_or(QString{}).isEmpty()) {
        entries.append(menuEntry(u"renameFolder"_s, tr("Rename this folder…"), u"edit"_s));
        entries.append(
            menuEntry(u"deleteFolder"_s, tr("Delete this folder…"), u"trash"_s, {{u"danger"_s, true}}));
    }
    return entries;
}

QVariantList Browser::filterEntries() const {
    QVariantList entries{
        menuEntry(u"unread"_s, tr("Unread only"), u"inbox"_s, checkedIf(m_filter.unread.has_value())),
        menuEntry(u"project:"_s, tr("Any project"), u"layers"_s, checkedIf(!m_filter.project, true))};
    for (const auto& project : m_projects.mid(0, offeredProjects))
        entries.append(menuEntry("project:"_L1 + project, paths::abbreviateHome(project), u"terminal"_s,
                                 checkedIf(m_filter.project == project)));
    return entries;
}

void Browser::choose(const QString& entry) {
    const auto kind = entry.section(u':', 0, 0);
    const auto value = entry.section(u':', 1);
    if (kind == "newFolder"_L1) {
        askForFolder();
        return;
    }
    if (kind == "renameFolder"_L1 || kind == "deleteFolder"_L1) {
        askAboutFolder(kind == "renameFolder"_L1);
        return;
    }
    if (kind == "everything"_L1) {
        m_filter = {.archived = false};
    } else if (kind == "unread"_L1) {
        m_filter.unread = m_filter.unread ? std::nullopt : std::optional{true};
    } else if (kind == "project"_L1) {
        m_filter.project = value.isEmpty() ? std::nullopt : std::optional{value};
    } else {
        m_filter.archived = kind == "archived"_L1;
        m_filter.folder = kind == "folder"_L1 ? std::optional{value} : std::nullopt;
    }
    reload();
}

Task<Result<void>> Browser::makeFolder(QString name, QString conversation) {
    auto& client = m_link.client();
    const auto folder = co_await client.call(protocol::saveFolder, {.name = {name}});
    if (!folder || conversation.isEmpty())
        co_return folder ? Result<void>{} : fail(folder.error());
    co_return co_await outcomeOf(
        client.call(protocol::configureConversation,
                    {.conversation = conversation, .folder = protocol::Name{folder->id}}));
}

void Browser::askForFolder(const QString& conversation) {
    m_dialogs.ask(
        {.title = tr("New folder"),
         .button = tr("Make"),
         .asksName = true,
         .act = [this, conversation](const QString& name) { return makeFolder(name, conversation); }});
}

void Browser::askAboutFolder(bool rename) {
    const protocol::Name folder{m_filter.folder.value_or(QString{})};
    auto& client = m_link.client();
    if (rename) {
        m_dialogs.ask({.title = tr("Rename the folder"),
                       .text = scopeName(),
                       .button = tr("Rename"),
                       .asksName = true,
                       .act = [&client, folder](const QString& name) {
                           return outcomeOf(
                               client.call(protocol::saveFolder, {.folder = folder, .name = {name}}));
                       }});
    } else {
        m_dialogs.ask({.title = tr("Delete this folder?"),
                       .text = tr("The conversations in “%1” are kept, as unfiled.").arg(scopeName()),
                       .button = tr("Delete"),
                       .act = [&client, folder](const QString&) {
                           return outcomeOf(client.call(protocol::deleteFolder, {.folder = folder}));
                       }});
    }
}

} // namespace cere::ui
