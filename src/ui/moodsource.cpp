#include "ui/moodsource.h"

#include "ui/companion/demeanour.h"
#include "ui/mood/tone.h"

namespace cere::ui {

using Clock = MoodKeeper::Time::clock;

MoodSource::MoodSource(ViewModels& models) : m_models(models) {
    connect(&models.chat, &ChatSession::changed, this, &MoodSource::follow);
    connect(&models.settings, &SettingStore::changed, this, &MoodSource::follow);
    connect(&Demeanour::instance(), &Demeanour::livelyChanged, this, &MoodSource::follow);
    auto& client = models.link.client();
    client.on(protocol::messageAdded, this, std::bind_front(&MoodSource::begin, this));
    client.on(protocol::messageAppended, this, [this](const protocol::TextAppended& piece) {
        if (piece.message == m_replyId)
            append(piece.text);
    });

    m_reading.setSingleShot(true);
    m_reading.setInterval(250ms);
    m_reading.callOnTimeout(this, [this] {
        m_keeper.offer(tone::ofReply(m_reply), Clock::now());
        publish();
    });
    m_settling.setSingleShot(true);
    m_settling.callOnTimeout(this, &MoodSource::publish);
}

void MoodSource::catchUp() {
    if (!m_reading.isActive())
        return;
    m_reading.stop();
    m_keeper.offer(tone::ofReply(m_reply), Clock::now());
    publish();
}

void MoodSource::follow() {
    const bool isOn = m_models.settings.get(settings::motionFollowsTone) && Demeanour::instance().isLively();
    const auto conversation = isOn ? m_models.chat.conversationId() : QString{};
    if (std::exchange(m_conversation, conversation) == conversation)
        return;
    forget();
    publish();
}

void MoodSource::begin(const protocol::Message& message) {
    if (message.conversation != m_conversation)
        return;
    if (message.role == protocol::Role::User) {
        forget();
        m_keeper.offer(tone::ofRequest(message.text), Clock::now());
        publish();
    } else if (message.role == protocol::Role::Assistant) {
        m_replyId = message.id;
        m_reply.clear();
        append(message.text);
    } else if (message.role == protocol::Role::Tool || message.role == protocol::Role::Subagent) {
        m_usedTools = true;
    }
}

void MoodSource::append(const QString& text) {
    if (text.isEmpty() || m_reply.size() > tone::longestReply)
        return;
    m_reply += text.left(tone::longestReply + 1);
    if (!m_reading.isActive())
        m_reading.start();
}

void MoodSource::forget() {
    m_keeper = {};
    m_replyId = 0;
    m_reply.clear();
    m_usedTools = false;
    m_reading.stop();
}

void MoodSource::publish() {
    const auto now = Clock::now();
    m_keeper.advance(now);
    if (const auto next = m_keeper.nextChange())
        m_settling.start(std::chrono::ceil<std::chrono::milliseconds>(*next - now));
    else
        m_settling.stop();
    Demeanour::instance().setMood(m_keeper.mood());
}

} // namespace cere::ui
