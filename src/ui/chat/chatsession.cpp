#include "ui/chat/chatsession.h"

#include "base/paths.h"
#include "base/text.h"

namespace cere::ui {

using protocol::Activity;
using protocol::Conversation;
using protocol::State;

ChatSession::ChatSession(BrokerLink& link, ProviderStore& providers, const ConversationStore& conversations,
                         const SettingStore& settings)
    : m_link(link),
      m_providers(providers),
      m_transcript(link),
      m_draft(link),
      m_modelChoice(providers),
      m_setup(providers, conversations, settings) {
    connect(&link, &BrokerLink::synchronised, this, &ChatSession::refresh);
    connect(&m_transcript, &TranscriptModel::failed, this, &ChatSession::report);
    connect(&m_modelChoice, &ModelChoice::picked, this, &ChatSession::chooseModel);
    connect(&m_setup, &NewConversation::changed, this, [this] {
        if (!m_conversation.id.isEmpty())
            return;
        m_error.clear();
        show(m_setup.preview());
    });

    auto& client = link.client();
    client.on(protocol::conversationChanged, this, [this](const Conversation& conversation) {
        if (conversation.id == m_conversation.id)
            show(conversation);
    });
    client.on(protocol::conversationRemoved, this, [this](const protocol::ConversationRef& ref) {
        if (ref.conversation == m_conversation.id)
            switchTo(m_setup.preview());
    });
    client.on(protocol::messageAdded, this, [this](const protocol::Message& message) {
        if (message.role == protocol::Role::User && message.conversation == m_conversation.id &&
            message.text == m_unconfirmedText)
            m_draft.removeSent(message.conversation, std::exchange(m_unconfirmedText, {}));
    });
}

QString ChatSession::title() const {
    if (m_conversation.id.isEmpty())
        return tr("New conversation");
    return m_conversation.title.isEmpty() ? tr("Untitled") : m_conversation.title;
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

QString ChatSession::expression() const {
    switch (m_conversation.state) {
    case State::Waiting:
        return u"curious"_s;
    case State::Working:
        return m_conversation.activity == Activity::Thinking ? u"thinking"_s : u"focused"_s;
    case State::Failed:
    case State::Incomplete:
    case State::Interrupted:
        return u"concerned"_s;
    default:
        return u"neutral"_s;
    }
}

void ChatSession::open(const QString& id) {
    if (id != m_conversation.id) {
        switchTo({.id = id});
        refresh();
    }
    emit engaged();
}

void ChatSession::startNew() {
    if (!m_conversation.id.isEmpty())
        switchTo(m_setup.preview());
    emit engaged();
}

void ChatSession::switchTo(const Conversation& conversation) {
    m_error.clear();
    m_transcript.open(conversation.id);
    m_draft.open(conversation.id);
    show(conversation);
}

void ChatSession::show(const Conversation& conversation) {
    m_conversation = conversation;
    m_modelChoice.show(conversation);
    emit changed();
}

void ChatSession::refresh() {
    if (m_conversation.id.isEmpty())
        return;
    m_link.client().call(protocol::getConversation, {.conversation = m_conversation.id}, this,
                         [this, id = m_conversation.id](const Result<Conversation>& found) {
                             if (id != m_conversation.id)
                                 return;
                             if (found)
                                 show(*found);
                             else if (found.error().code == ErrorCode::NotFound)
                                 switchTo(m_setup.preview());
                         });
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
    if (!m_conversation.id.isEmpty())
        co_return fail(ErrorCode::Cancelled, QString{}); // The user has gone elsewhere; the draft waits.
    const auto text = m_draft.text();
    const bool typed = m_draft.isTyped();
    m_draft.setText({});
    switchTo(*created);
    if (typed)
        m_draft.setText(text);
    else
        m_draft.appendQuoted(text);
    m_setup.reset();
    co_return {};
}

Task<> ChatSession::submit(QString text, bool isRetry) {
    if (text::isBlank(text) || isBusy() || std::exchange(m_submitting, true))
        co_return;
    report({});
    // Only what was typed here may hold a directive. A retried message may have been piped in.
    const bool literal = isRetry || !m_draft.isTyped();
    auto outcome = m_conversation.id.isEmpty() ? co_await create() : Result<void>{};
    if (outcome) {
        const auto id = m_conversation.id;
        const auto sent = co_await m_link.client().call(
            protocol::sendMessage, {.conversation = id, .text = {text}, .literal = literal});
        if (!sent)
            outcome = fail(sent.error());
        else if (!isRetry)
            m_draft.removeSent(id, text);
    }
    m_submitting = false;
    if (outcome)
        emit engaged();
    else if (outcome.error().code == ErrorCode::Timeout)
        m_unconfirmedText = text; // The link's banner has said so.
    else
        report(outcome.error().message);
}

void ChatSession::stop() {
    m_link.client().call(protocol::stopConversation, {.conversation = m_conversation.id}, this,
                         reportFailure());
}

void ChatSession::remove() {
    m_link.client().call(protocol::deleteConversation, {.conversation = m_conversation.id}, this,
                         reportFailure());
}

void ChatSession::chooseModel(const QString& model, const QString& effort) {
    if (m_conversation.id.isEmpty()) {
        m_setup.setModel(model, effort);
        return;
    }
    m_link.client().call(
        protocol::configureConversation,
        {.conversation = m_conversation.id, .model = protocol::Name{model}, .effort = protocol::Name{effort}},
        this, reportFailure());
}

} // namespace cere::ui
