#include "ui/library/conversationactions.h"

#include "base/paths.h"
#include "base/text.h"

#include <QRegularExpression>
#include <QStandardPaths>

namespace cere::ui {
namespace {

using protocol::Conversation;

/// Writes a new file in the downloads folder, named after `title`, and gives its path.
Result<QString> saveExport(const QString& title, const QString& markdown) {
    static const QRegularExpression unfit{uR"([^\w ,-]+)"_s, QRegularExpression::UseUnicodePropertiesOption};
    auto name = QString{title}.replace(unfit, u" "_s).left(60).simplified();
    if (name.isEmpty() || name.startsWith(u'-'))
        name.prepend("Conversation"_L1);
    const auto downloads = QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
    const QDir folder{QFileInfo{downloads}.isDir() ? downloads : QDir::homePath()};
    QFile file{folder.filePath(name + ".md"_L1)};
    for (int number = 2; file.exists(); ++number)
        file.setFileName(folder.filePath(u"%1 %2.md"_s.arg(name).arg(number)));
    if (file.open(QIODevice::NewOnly) && file.write(markdown.toUtf8()) >= 0 && file.flush())
        return file.fileName();
    const auto cause = file.errorString();
    if (file.isOpen())
        file.remove();
    return fail(ErrorCode::Storage,
                ConversationActions::tr("Cere could not write %1: %2.").arg(file.fileName(), cause));
}

} // namespace

Conversation ConversationActions::find(const QString& id) const {
    return id == m_chat.conversationId() ? m_chat.conversation() : m_browser.find(id);
}

QVariantList ConversationActions::entries(const QString& id) const {
    const auto conversation = find(id);
    QVariantList entries{
        menuEntry(u"rename"_s, tr("Rename…"), u"edit"_s, {{u"hint"_s, u"F2"_s}}),
        menuEntry(u"pin"_s, conversation.pinned ? tr("Unpin") : tr("Pin"), u"pin"_s),
        menuEntry(u"move"_s, tr("Move to a folder…"), u"folder"_s),
        menuEntry(u"unread"_s, conversation.unread ? tr("Mark as read") : tr("Mark as unread"), u"inbox"_s),
        menuEntry(u"archive"_s, conversation.archived ? tr("Unarchive") : tr("Archive"), u"archive"_s),
        menuEntry(u"export"_s, tr("Export as Markdown"), u"download"_s, {{u"divided"_s, true}})};
    for (qsizetype index = 0; const auto& action : m_extensions.conversationActions()) {
        if (!action.appliesTo || action.appliesTo(conversation))
            entries.append(menuEntry(u"feature:%1"_s.arg(index), action.label, action.icon));
        ++index;
    }
    entries.append(menuEntry(u"delete"_s, conversation.temporary ? tr("Discard…") : tr("Delete…"), u"trash"_s,
                             {{u"divided"_s, true}, {u"danger"_s, true}}));
    return entries;
}

QVariantList ConversationActions::folderEntries(const QString& id) const {
    const auto present = find(id).folder;
    QVariantList entries{
        menuEntry(u"folder:"_s, tr("Unfiled"), u"file"_s, {{u"checked"_s, present.isEmpty()}})};
    for (const auto& folder : m_browser.folders())
        entries.append(menuEntry("folder:"_L1 + folder.id, folder.name, u"folder"_s,
                                 {{u"checked"_s, present == folder.id}}));
    entries.append(menuEntry(u"newFolder"_s, tr("New folder…"), u"plus"_s, {{u"divided"_s, true}}));
    return entries;
}

void ConversationActions::run(const QString& entry, const QString& id) {
    const auto conversation = find(id);
    const auto kind = entry.section(u':', 0, 0);
    if (conversation.id.isEmpty())
        return;
    if (kind == "rename"_L1)
        askToRename(conversation);
    else if (kind == "pin"_L1)
        configure({.conversation = id, .pinned = !conversation.pinned});
    else if (kind == "unread"_L1)
        configure({.conversation = id, .unread = !conversation.unread});
    else if (kind == "archive"_L1)
        configure({.conversation = id, .archived = !conversation.archived});
    else if (kind == "folder"_L1)
        configure({.conversation = id, .folder = protocol::Name{entry.section(u':', 1)}});
    else if (kind == "newFolder"_L1)
        m_browser.askForFolder(id);
    else if (kind == "export"_L1)
        exportToFile(conversation);
    else if (kind == "delete"_L1)
        askToDelete(conversation);
    else if (kind == "feature"_L1)
        m_extensions.conversationActions().at(entry.section(u':', 1).toInt()).run(conversation);
}

void ConversationActions::configure(const protocol::ConfigureParams& params) {
    m_link.client().call(protocol::configureConversation, params, this, [this](const auto& outcome) {
        if (!outcome)
            emit m_dialogs.remarked(outcome.error().message, true);
    });
}

void ConversationActions::askToRename(const Conversation& conversation) {
    m_dialogs.ask({.title = tr("Rename the conversation"),
                   .text = conversation.title,
                   .button = tr("Rename"),
                   .asksName = true,
                   .act = [this, id = conversation.id](const QString& name) {
                       return outcomeOf(
                           m_link.client().call(protocol::configureConversation,
                                                {.conversation = id, .title = protocol::Name{name}}));
                   }});
}

void ConversationActions::askToDelete(const Conversation& conversation) {
    if (isBusy(conversation.state)) {
        emit m_dialogs.remarked(
            tr("“%1” is working or waiting for you. Stop it first.").arg(titleOf(conversation.title)), true);
        return;
    }
    const auto consequence = conversation.temporary
                                 ? tr("“%1” is in memory alone, and will be gone for good.")
                                 : tr("“%1” goes for good, with its transcript, draft, attachments and "
                                      "queued messages, and what memory captured from it. Saved notes, "
                                      "and an agent's own history, are kept.");
    m_dialogs.ask(
        {.title = conversation.temporary ? tr("Discard this conversation?") : tr("Delete this conversation?"),
         .text = consequence.arg(titleOf(conversation.title)),
         .button = conversation.temporary ? tr("Discard") : tr("Delete"),
         .act = [this, id = conversation.id](const QString&) {
             return outcomeOf(
                 m_link.client().callPatiently(protocol::deleteConversation, {.conversation = id}));
         }});
}

Task<> ConversationActions::exportToFile(Conversation conversation) {
    auto markdown = protocol::asMarkdown(conversation);
    for (protocol::MessagesParams params{.conversation = conversation.id, .limit = {{200}}, .after = 0};;) {
        const auto page = co_await m_link.client().call(protocol::listMessages, params);
        if (!page) {
            emit m_dialogs.remarked(page.error().message, true);
            co_return;
        }
        for (const auto& message : page->messages)
            markdown += protocol::asMarkdown(message);
        if (!page->more)
            break;
        params.after = page->messages.last().id;
    }
    const auto saved =
        co_await offThread([title = conversation.title, markdown] { return saveExport(title, markdown); });
    emit m_dialogs.remarked(
        saved ? tr("Saved as %1").arg(paths::abbreviateHome(*saved)) : saved.error().message, !saved);
}

} // namespace cere::ui
