#include "ui/agents/turnbar.h"

#include "base/text.h"
#include "protocol/checkouts.h"
#include "protocol/steering.h"

namespace cere::ui {
namespace {

QString summaryOf(const protocol::Changes& changes) {
    if (changes.files.isEmpty())
        return {};
    qint64 added = 0;
    qint64 removed = 0;
    for (const auto& file : changes.files) {
        added += file.added;
        removed += file.removed;
    }
    const auto files =
        changes.files.size() == 1 ? TurnBar::tr("1 file") : TurnBar::tr("%1 files").arg(changes.files.size());
    return (changes.undoes == 0 ? TurnBar::tr("%1 changed, +%2 −%3") : TurnBar::tr("%1 put back, +%2 −%3"))
        .arg(files)
        .arg(added)
        .arg(removed);
}

} // namespace

TurnBar::TurnBar(BrokerLink& link, ChatSession& chat, Extensions& extensions, QObject* parent)
    : QObject(parent), m_link(link), m_chat(chat), m_extensions(extensions) {
    connect(&chat, &ChatSession::changed, this, &TurnBar::follow);
    connect(chat.draft(), &Draft::textChanged, this, &TurnBar::changed);
    // An undo and the removal of a worktree each leave a notice.
    link.client().on(protocol::messageAdded, this, [this](const protocol::Message& message) {
        if (message.role == protocol::Role::Notice && message.conversation == m_loaded.first)
            load();
    });
    follow();
}

void TurnBar::follow() {
    const std::pair now{m_chat.conversationId(), m_chat.conversation().updatedAt};
    if (const auto before = std::exchange(m_loaded, now); before != now) {
        m_changes.clear();
        if (before.first != now.first)
            m_branch.clear();
        load();
    }
    emit changed();
}

void TurnBar::load() {
    const auto id = m_chat.conversationId();
    if (id.isEmpty() || m_chat.provider().kind != protocol::ProviderKind::Agent)
        return;
    const auto show = [this, asked = m_loaded](QString& field, const QString& text) {
        field = asked == m_loaded ? text : field;
        emit changed();
    };
    m_link.client().call(protocol::getWorktree, {.conversation = id}, this,
                         [this, show](const Result<protocol::Worktree>& found) {
                             show(m_branch, found ? found->branch : QString{});
                         });
    if (m_chat.isBusy())
        return;
    m_link.client().call(protocol::getChanges, {.conversation = id}, this,
                         [this, show](const Result<protocol::Changes>& found) {
                             show(m_changes, found ? summaryOf(*found) : QString{});
                         });
}

bool TurnBar::canSteer() const {
    const auto* draft = m_chat.draft();
    return m_chat.isBusy() && protocol::isSteerable(m_chat.conversation().provider) &&
           !text::isBlank(draft->text()) && draft->attachments().isEmpty();
}

void TurnBar::steer() {
    if (std::exchange(m_steering, true))
        return;
    auto* draft = m_chat.draft();
    m_link.client().call(
        protocol::steerConversation,
        {.conversation = m_chat.conversationId(), .text = {draft->text()}, .literal = !draft->isTyped()},
        this, [this, draft, text = draft->text()](const Result<protocol::ConversationRef>& steered) {
            m_steering = false;
            m_chat.report(steered ? QString{} : steered.error().message);
            if (steered)
                draft->removeSent(steered->conversation, text);
        });
}

} // namespace cere::ui
