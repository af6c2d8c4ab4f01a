#pragma once

#include "base/daemon.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/broker.h"
#include "protocol/voice.h"

namespace cere::cli {

/// The end of something that goes on in the broker after its method has answered.
class VoiceWait : public QObject {
public:
    explicit VoiceWait(Invocation* invocation) : m_invocation(invocation) {
        connect(&invocation->broker(), &rpc::Client::disconnected, this,
                [this] { end(u"Cere has quit."_s); });
    }

    /// Starts events, but none about any conversation.
    Outcome subscribe() {
        const auto subscribed = co_await m_invocation->call(protocol::subscribe, {.conversation = u"none"_s});
        co_return subscribed ? Result<void>{} : fail(subscribed.error());
    }
    void end(const QString& problem) const {
        m_outcome.resolve(problem.isEmpty() ? Result<void>{} : fail(ErrorCode::Unavailable, problem));
    }
    Promise<Result<void>> outcome() const { return m_outcome; }

private:
    Invocation* m_invocation;
    Promise<Result<void>> m_outcome;
};

template <class Params>
Outcome speakAndWait(Invocation* invocation, rpc::Method<Params, protocol::SpeechRef> method,
                     Params params = {}) {
    VoiceWait wait{invocation};
    const auto subscribed = co_await wait.subscribe();
    const auto speech = subscribed ? co_await invocation->call(method, params) : fail(subscribed.error());
    if (!speech)
        co_return fail(speech.error());
    invocation->broker().on(protocol::speechEnded, &wait, [&](const protocol::SpeechEnded& end) {
        if (end.speech != speech->speech)
            return;
        if (invocation->wantsJson())
            console::printJson(json::write(end));
        wait.end(end.stopped ? u"The speech was stopped."_s : end.problem);
    });
    onTerminationSignal(&wait, [&] { invocation->call(protocol::stopSpeech, *speech); });
    co_return co_await wait.outcome();
}

} // namespace cere::cli
