#include "ui/workspace/turnnotice.h"

#include "base/text.h"
#include "ui/mood/prose.h"

namespace cere::ui {
namespace {

using protocol::Conversation;
using protocol::State;

constexpr qsizetype longestPinnedReply = 700;
/// An older outcome is still in the list of conversations.
constexpr qsizetype mostNews = 8;

QString headingOfOutcome(const Conversation& conversation) {
    switch (conversation.state) {
    case State::Completed:
        return conversation.pinned ? TurnNotice::tr("%1 replied") : TurnNotice::tr("%1 has finished");
    case State::Incomplete:
        return TurnNotice::tr("%1 broke off");
    case State::Interrupted:
        return TurnNotice::tr("%1 was interrupted");
    default:
        return TurnNotice::tr("%1 failed");
    }
}

} // namespace

TurnNotice::TurnNotice(BrokerLink& link, const ConversationStore& conversations,
                       const ProviderStore& providers, const Extensions& extensions)
    : m_link(link), m_conversations(conversations), m_providers(providers), m_extensions(extensions) {
    connect(&conversations, &ConversationStore::changed, this, &TurnNotice::review);
}

void TurnNotice::warn(const QString& heading, const QString& body) {
    add({.kind = Kind::Fault, .heading = heading, .body = body});
}

void TurnNotice::forgetTurns() {
    removeIf([](const News& news) { return news.kind != Kind::Fault; });
}

void TurnNotice::dismiss() {
    if (m_news.isEmpty())
        return;
    m_news.removeFirst();
    emit changed();
}

void TurnNotice::review() {
    const auto& all = m_conversations.all();
    removeIf([&](const News& news) {
        const auto told = std::ranges::find(all, news.conversation, &Conversation::id);
        return news.kind != Kind::Fault && (told == all.end() || protocol::isBusy(told->state));
    });

    const auto wereBusy = std::exchange(m_busy, {});
    for (const auto& conversation : all) {
        if (protocol::isBusy(conversation.state))
            m_busy.insert(conversation.id);
        else if (wereBusy.contains(conversation.id))
            tell(conversation);
    }
}

void TurnNotice::tell(const Conversation& conversation) {
    // Delegated work is part of its parent's turn, which goes on.
    if (conversation.state == State::Stopped || conversation.state == State::Denied ||
        !conversation.parent.isEmpty())
        return;
    emit turnEnded(conversation);
    const auto kind = conversation.state != State::Completed ? Kind::Failure
                      : conversation.pinned                  ? Kind::PinnedReply
                                                             : Kind::Completion;
    if (kind == Kind::Completion)
        removeIf([](const News& news) { return news.kind == Kind::Completion; });
    add({.kind = kind,
         .conversation = conversation.id,
         .heading = headingOfOutcome(conversation).arg(m_providers.find(conversation.provider).name),
         .title = conversation.title});
    if (kind == Kind::PinnedReply)
        fetchReply(conversation.id);
}

void TurnNotice::fetchReply(const QString& conversation) {
    const auto show = [this, conversation](const Result<protocol::MessagePage>& page) {
        QString reply;
        for (const auto& message : page ? page->messages : QList<protocol::Message>{}) {
            if (message.role == protocol::Role::Assistant || message.role == protocol::Role::User)
                reply = message.role == protocol::Role::Assistant ? message.text : QString{};
        }
        const auto news = std::ranges::find(m_news, conversation, &News::conversation);
        if (news == m_news.end())
            return;
        news->body = text::elided(plainWords(m_extensions.filteredReply(reply.left(8 * longestPinnedReply))),
                                  longestPinnedReply);
        emit changed();
    };
    m_link.client().call(protocol::listMessages, {.conversation = conversation, .limit = {{8}}}, this, show);
}

void TurnNotice::add(const News& news) {
    m_news.insert(std::ranges::upper_bound(m_news, news.kind, {}, &News::kind) - m_news.begin(), news);
    m_news.resize(std::min(m_news.size(), mostNews));
    emit changed();
}

void TurnNotice::removeIf(const std::function<bool(const News&)>& isStale) {
    if (m_news.removeIf(isStale) > 0)
        emit changed();
}

} // namespace cere::ui
