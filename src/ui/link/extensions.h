#pragma once

#include "protocol/conversations.h"
#include "ui/controls/mount.h"

namespace cere::ui {

/// A full page, in both windows and in the palette.
struct FeaturePage {
    QString id;
    QString title;
    QString icon;
    Part part;
    bool listed = true; ///< Whether it gets a button of its own.
};

/// Something that a feature draws in Settings, after the rows of its section.
struct SettingsCard {
    QString category;
    QString section; ///< It is made if no setting has it.
    QString label;   ///< What a search finds it by, together with `keywords`.
    QString keywords;
    QStringList replaces; ///< The keys of settings that the card edits itself, which then get no rows.
    bool leading = false; ///< Before the rows, and a section of its own before the others.
    Part part;
};

struct PaletteEntry {
    QString id; ///< Lasting and unique: favourites and recents are kept by it.
    QString title;
    QString subtitle;
    QString icon;
    QString keywords;
    std::function<void()> run;
};

/// An entry in a message's menu.
struct MessageAction {
    QString label;
    QString icon;
    std::function<bool(const protocol::Message&)> appliesTo; ///< By default, every question and reply.
    /// `selection` is the selected text, if there is any.
    std::function<void(const protocol::Message&, const QString& selection)> run;
};

/// An entry in a conversation's menu.
struct ConversationAction {
    QString label;
    QString icon;
    std::function<bool(const protocol::Conversation&)> appliesTo; ///< By default, every one.
    std::function<void(const protocol::Conversation&)> run;
};

/// What features add to the windows. They register at start, in `ViewModels`, and nothing of theirs is made
/// until it is shown.
class Extensions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QVariantList pages READ listedPages CONSTANT)
    Q_PROPERTY(QVariantList composerButtons MEMBER m_composerButtons CONSTANT)
    Q_PROPERTY(QVariantList chatBars MEMBER m_chatBars CONSTANT)
    Q_PROPERTY(QVariantList windowBars MEMBER m_windowBars CONSTANT)
    Q_PROPERTY(QVariantList contextCards MEMBER m_contextCards CONSTANT)
public:
    using PaletteSource = std::function<QList<PaletteEntry>()>;
    using LatePaletteSource = std::function<Task<QList<PaletteEntry>>()>;
    using ReplyFilter = std::function<QString(const QString& markdown)>;

    void addPage(const FeaturePage& page);
    void addSettingsCard(const SettingsCard& card);
    /// `source` is asked each time that the palette opens.
    void addPaletteSource(PaletteSource source) { m_paletteSources.append(std::move(source)); }
    /// The same, for entries that the broker must be asked for.
    void addLatePaletteSource(LatePaletteSource source) { m_latePaletteSources.append(std::move(source)); }
    void addMessageAction(MessageAction action) { m_messageActions.append(std::move(action)); }
    void addConversationAction(ConversationAction action) { m_conversationActions.append(std::move(action)); }
    /// Beside Send. It takes its implicit size, and none while it is not `visible`.
    void addComposerButton(const Part& part) { m_composerButtons.append(mounted(part)); }
    /// Sending a draft that is exactly `command` clears it and calls `run` instead.
    void addComposerCommand(const QString& command, const std::function<void()>& run) {
        m_composerCommands.insert(command, run);
    }
    /// Above the message box, at its width.
    void addChatBar(const Part& part) { m_chatBars.append(mounted(part)); }
    /// Above every page.
    void addWindowBar(const Part& part) { m_windowBars.append(mounted(part)); }
    /// At the end of the Context view.
    void addContextCard(const Part& part) { m_contextCards.append(mounted(part)); }
    /// Changes replies before they are shown or copied. Emit `replyFilterChanged` when its results change.
    void setReplyFilter(ReplyFilter filter) { m_replyFilter = std::move(filter); }

    /// Its `id`, `title`, `icon` and `mount`, or nothing.
    Q_INVOKABLE QVariantMap page(const QString& id) const;
    const QList<std::pair<SettingsCard, Mount*>>& settingsCards() const { return m_settingsCards; }
    /// The pages' and the sources'.
    QList<PaletteEntry> paletteEntries();
    const QList<LatePaletteSource>& latePaletteSources() const { return m_latePaletteSources; }
    const QList<MessageAction>& messageActions() const { return m_messageActions; }
    const QList<ConversationAction>& conversationActions() const { return m_conversationActions; }
    std::function<void()> composerCommand(const QString& text) const {
        return m_composerCommands.value(text);
    }
    QVariantList listedPages() const;
    QString filteredReply(const QString& text) const { return m_replyFilter ? m_replyFilter(text) : text; }

signals:
    /// Emit these to go somewhere: to a page by its id or "chat", or to a setting's key, a section or a
    /// category.
    void pageRequested(const QString& id);
    void settingRequested(const QString& place);
    void replyFilterChanged();

private:
    QVariant mounted(const Part& part) { return QVariant::fromValue(new Mount{part, this}); }

    QVariantList m_pages;
    QVariantList m_composerButtons;
    QVariantList m_chatBars;
    QVariantList m_windowBars;
    QVariantList m_contextCards;
    QList<std::pair<SettingsCard, Mount*>> m_settingsCards;
    QList<PaletteSource> m_paletteSources;
    QList<LatePaletteSource> m_latePaletteSources;
    QList<MessageAction> m_messageActions;
    QList<ConversationAction> m_conversationActions;
    QHash<QString, std::function<void()>> m_composerCommands;
    ReplyFilter m_replyFilter;
};

/// One entry of an `ActionMenu`. `extras` are its other keys, such as "checked" or "divided".
QVariantMap menuEntry(const QString& id, const QString& title, const QString& icon, QVariantMap extras = {});

} // namespace cere::ui
