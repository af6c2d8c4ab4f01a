#include "ui/voice/speechcontrol.h"

namespace cere::ui {

SpeechControl::SpeechControl(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    link.client().on(protocol::playbackChanged, this, std::bind_front(&SpeechControl::follow, this));
    link.client().on(protocol::speechEnded, this, [this](const protocol::SpeechEnded& end) {
        if (!end.stopped)
            report(end.problem);
    });
    connect(&link.client(), &rpc::Client::disconnected, this, [this] { follow({}); });
}

void SpeechControl::read(const protocol::Message& message, const QString& selection) {
    const auto text = selection.isEmpty() ? message.text : selection;
    m_link.client().call(protocol::say,
                         {.text = {text.left(protocol::speechLimit)},
                          .plain = !selection.isEmpty() || message.role != protocol::Role::Assistant,
                          .interrupt = true,
                          .message = message.id},
                         this, std::bind_front(&SpeechControl::handleReply, this));
}

void SpeechControl::test() {
    m_link.client().call(protocol::testVoice, {}, this, std::bind_front(&SpeechControl::handleReply, this));
}

void SpeechControl::stop() {
    m_link.client().call(protocol::stopSpeech);
}

void SpeechControl::follow(const protocol::Playback& playback) {
    m_lips.follow(playback);
    m_message = playback.message;
    if (std::exchange(m_busy, playback.busy) != playback.busy)
        emit changed();
}

void SpeechControl::handleReply(const Result<protocol::SpeechRef>& reply) {
    report(reply ? QString{} : reply.error().message);
}

void SpeechControl::report(const QString& problem) {
    if (std::exchange(m_problem, problem) != problem)
        emit changed();
}

} // namespace cere::ui
