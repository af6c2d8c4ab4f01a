#include "ui/chat/chatsession.h"

#include "base/paths.h"
#include "base/text.h"
#include "protocol/checkouts.h"
#include "protocol/workspacesettings.h"

namespace cere::ui {

using protocol::Activity;
using protocol::Conversation;
using protocol::State;

namespace {

QString draftKeyOf(const Conversation& conversation) {
    return conversation.id.isEmpty() && conversation.temporary ? QString{protocol::newTemporary}
                                                               : conversation.id;
}

protocol::SendParams messageOf(const QString& text, const QList<protocol::Attachment>& attachments,
                               bool literal) {
    QList<protocol::Name> ids;
    for (const auto& attachment : attachments)
        ids.append({attachment.id});
    return {.text = {text}, .literal = literal, .attachments = ids};
}

} // namespace

ChatSession::ChatSession(BrokerLink& link, ProviderStore& providers, const ConversationStore& conversations,
                         const SettingStore& settings, const Extensions& extensions)
    : m_link(link),
      m_providers(providers),
      m_extensions(extensions),
      m_transcript(link, extensions),
      m_queue(link),
      m_draft(link),
      m_modelChoice(providers),
      m_setup(link, providers, conversations, settings) {
    connect(&link, &BrokerLink::synchronised, this, &ChatSession::refresh);
    connect(&m_transcript.window(), &MessageWindow::failed, this, &ChatSession::report);
    connect(&m_queue, &QueueView::failed, this, &ChatSession::report);
    connect(&m_draft, &Draft::refused, this, &ChatSession::report);
    connect(&m_modelChoice, &ModelChoice::picked, this, &ChatSession::chooseModel);
    connect(&m_setup, &NewConversation::changed, this, &ChatSession::followSetup);
    connect(&m_setup, &NewConversation::temporaryChosen, this, [this](bool temporary) {
        if (temporary && !m_draft.attachments().isEmpty()) {
            report(tr("A temporary conversation takes no attachments. Remove them first."));
            return;
        }
        m_draft.carryTo(draftKeyOf({.temporary = temporary}));
        m_setup.setTemporary(temporary);
    });

    auto& client = link.client();
    client.on(protocol::conversationChanged, this, [this](const Conversation& conversation) {
        if (conversation.id != m_conversation.id)
            return;
        const bool wasBusy = isBusy();
        show(conversation);
        if (wasBusy)
            markRead();
    });
    client.on(protocol::conversationRemoved, this, [this](const protocol::ConversationRef& ref) {
        if (ref.conversation == m_conversation.id)
            switchTo(m_setup.preview());
    });
    client.on(protocol::messageAdded, this, [this](const protocol::Message& message) {
        if (message.role == protocol::Role::User)
            confirmLateSend(message.conversation, message.text);
    });
    client.on(protocol::queueChanged, this, [this](const protocol::Queue& queue) {
        if (!queue.messages.isEmpty())
            confirmLateSend(queue.conversation, queue.messages.last().text);
    });
}

void ChatSession::confirmLateSend(const QString& conversation, const QString& text) {
    if (conversation == m_conversation.id && !text.isEmpty() && text == m_unconfirmedText) {
        m_draft.removeSent(conversation, std::exchange(m_unconfirmedText, {}));
        setSearchesWeb(false);
    }
}

void ChatSession::followSetup() {
    if (!m_conversation.id.isEmpty())
        return;
    m_error.clear();
    show(m_setup.preview());
    if (m_draft.conversation() != draftKeyOf(m_conversation))
        m_draft.open(draftKeyOf(m_conversation));
}

QString ChatSession::title() const {
    return m_conversation.id.isEmpty() ? tr("New conversation") : titleOf(m_conversation.title);
}

QString ChatSession::place() const {
    if (m_conversation.id.isEmpty())
        return {};
    const auto project = paths::abbreviateHome(m_conversation.project);
    return project.isEmpty() ? providerName() : u"%1 · %2"_s.arg(providerName(), project);
}

QString ChatSession::activity() const {
    if (m_conversation.state == State::Waiting)
        return tr("Waiting for you");
    switch (m_conversation.activity) {
    case Activity::Recalling:
        return tr("Recalling memory…");
    case Activity::Thinking:
        return tr("Thinking…");
    case Activity::Replying:
        return tr("Replying…");
    case Activity::UsingTools:
        return tr("Working…");
    case Activity::Stopping:
        return tr("Stopping…");
    case Activity::None:
        break;
    }
    return {};
}

double ChatSession::fullness() const {
    const auto& usage = m_conversation.usage;
    return usage.contextLimit > 0
               ? std::min(1.0, static_cast<double>(usage.context) / static_cast<double>(usage.contextLimit))
               : 0;
}

QString ChatSession::startFolder() const {
    const auto project = paths::abbreviateHome(m_conversation.project);
    return project.isEmpty() ? u"~/"_s : project.endsWith(u'/') ? project : project + u'/';
}

void ChatSession::load(const QString& id, qint64 message) {
    if (id != m_conversation.id) {
        m_searchesWeb = false;
        switchTo(id.isEmpty() ? m_setup.preview() : Conversation{.id = id}, message);
        refresh();
    } else if (message != 0) {
        m_transcript.open(id, message);
    }
    markRead();
}

void ChatSession::open(const QString& id, qint64 message) {
    load(id, message);
    emit engaged();
}

void ChatSession::startNew() {
    open({});
}

void ChatSession::startLike(const Conversation& model) {
    m_setup.imitate(model);
    startNew();
}

void ChatSession::switchTo(const Conversation& conversation, qint64 message) {
    m_error.clear();
    m_transcript.open(conversation.id, message);
    m_queue.open(conversation.id);
    if (m_draft.conversation() != draftKeyOf(conversation))
        m_draft.open(draftKeyOf(conversation));
    show(conversation);
}

void ChatSession::show(const Conversation& conversation) {
    m_conversation = conversation;
    m_modelChoice.show(conversation);
    m_preview.setProject(conversation.project);
    m_draft.setTemporary(conversation.temporary);
    emit changed();
}

void ChatSession::refresh() {
    if (m_conversation.id.isEmpty())
        return;
    m_link.client().call(protocol::getConversation, {.conversation = m_conversation.id}, this,
                         [this, id = m_conversation.id](const Result<Conversation>& found) {
                             if (id != m_conversation.id)
                                 return;
                             if (found && found->id != id)
                                 switchTo(*found); // The id was typed in another case.
                             else if (found)
                                 show(*found);
                             else if (found.error().code == ErrorCode::NotFound)
                                 switchTo(m_setup.preview());
                             markRead();
                         });
}

void ChatSession::setWatched(QObject* window, bool watched) {
    if (watched || window == m_watcher)
        m_watcher = watched ? window : nullptr;
    markRead();
}

void ChatSession::markRead() {
    if (m_watcher != nullptr && m_conversation.unread)
        m_link.client().call(protocol::configureConversation,
                             {.conversation = m_conversation.id, .unread = false});
}

void ChatSession::report(const QString& error) {
    m_error = error;
    emit changed();
}

Task<Result<void>> ChatSession::create() {
    const auto params = m_setup.params();
    const auto created =
        params ? co_await m_link.client().call(protocol::createConversation, *params) : fail(params.error());
    if (!created)
        co_return fail(created.error());
    if (m_setup.wantsWorktree()) {
        const protocol::ConversationRef made{.conversation = created->id};
        if (const auto added = co_await m_link.client().callPatiently(protocol::addWorktree, made); !added) {
            m_link.client().call(protocol::deleteConversation, made);
            co_return fail(added.error());
        }
    }
    if (!m_conversation.id.isEmpty())
        co_return fail(ErrorCode::Cancelled, QString{}); // The user has gone elsewhere; the draft waits.
    m_draft.carryTo(created->id);
    switchTo(*created);
    m_setup.conclude();
    co_return {};
}

void ChatSession::send() {
    QGuiApplication::inputMethod()->commit(); // A word that is still being composed goes too.
    if (const auto command = m_extensions.composerCommand(m_draft.text().trimmed())) {
        m_draft.setText({});
        command();
        return;
    }
    // Only what was typed here may hold a directive.
    if (!m_draft.isAttaching())
        submit(messageOf(m_draft.text(), m_draft.attachments(), !m_draft.isTyped()), false);
}

void ChatSession::retry() {
    for (const auto& [id, message] : m_transcript.window().messages() | std::views::reverse) {
        if (message.role == protocol::Role::User) {
            submit(messageOf(message.text, message.attachments, true), true); // It may have been piped in.
            return;
        }
    }
}

Task<Result<void>> ChatSession::deliver(protocol::SendParams params) {
    if (!isBusy() && !m_queue.isMoving()) {
        const auto sent = co_await m_link.client().call(protocol::sendMessage, params);
        // A conflict means that a turn has begun which this window has not heard of yet.
        if (sent || sent.error().code != ErrorCode::Conflict)
            co_return sent ? Result<void>{} : fail(sent.error());
    }
    const auto queued = co_await m_link.client().call(protocol::queueMessage, params);
    co_return queued ? Result<void>{} : fail(queued.error());
}

Task<> ChatSession::submit(protocol::SendParams params, bool isRetry) {
    const auto text = params.text.value;
    if ((text::isBlank(text) && params.attachments.value_or(QList<protocol::Name>{}).isEmpty()) ||
        std::exchange(m_submitting, true))
        co_return;
    params.searchWeb = m_searchesWeb && !isRetry;
    report({});
    emit engaged(); // Not after the answer, by when the user may be on another page.
    auto outcome = m_conversation.id.isEmpty() ? co_await create() : Result<void>{};
    params.conversation = m_conversation.id;
    if (outcome)
        outcome = co_await deliver(params);
    m_submitting = false;
    if (outcome && !isRetry) {
        m_draft.removeSent(params.conversation, text);
        setSearchesWeb(false);
    }
    if (outcome && params.conversation == m_conversation.id) {
        m_transcript.follow();
    } else if (!outcome && outcome.error().code == ErrorCode::Timeout) {
        m_unconfirmedText = text; // The link's banner has said so.
    } else if (!outcome) {
        report(outcome.error().message);
    }
}

void ChatSession::stop() {
    m_link.client().call(protocol::stopConversation, {.conversation = m_conversation.id}, this,
                         reportFailure());
}

void ChatSession::configure(protocol::ConfigureParams params) {
    params.conversation = m_conversation.id;
    m_link.client().call(protocol::configureConversation, params, this, reportFailure());
}

void ChatSession::setReadOnly(bool readOnly) {
    if (m_conversation.id.isEmpty())
        m_setup.setReadOnly(readOnly);
    else
        configure({.readOnly = readOnly});
}

void ChatSession::setTools(bool tools) {
    if (m_conversation.id.isEmpty())
        m_setup.setTools(tools);
    else
        configure({.tools = tools});
}

void ChatSession::setSearchesWeb(bool searches) {
    if (std::exchange(m_searchesWeb, searches) != searches)
        emit changed();
}

void ChatSession::chooseModel(const QString& model, const QString& effort) {
    if (m_conversation.id.isEmpty())
        m_setup.setModel(model, effort);
    else
        configure({.model = protocol::Name{model}, .effort = protocol::Name{effort}});
}

void mountSavedDefaults(Extensions& extensions, ChatSession& chat) {
    const auto& setting = settings::newConversationDefaults.spec;
    extensions.addSettingsCard(
        {.category = QString::fromUtf8(setting.category),
         .section = QString::fromUtf8(setting.section),
         .label = QString::fromUtf8(setting.label),
         .replaces = {QLatin1StringView{setting.key}},
         .part = {u"Cere/Chat/SavedDefaults"_s, [&chat](QObject*) { return chat.setup(); }}});
}

} // namespace cere::ui
