#include "broker/voice/voice.h"

#include "broker/keys/keys.h"
#include "broker/voice/listener.h"
#include "broker/voice/replyreader.h"
#include "broker/voice/transcriber.h"
#include "broker/voice/voicesetup.h"
#include "protocol/rpc/server.h"

namespace cere {

using namespace voice;

struct Voice::Parts {
    Settings& settings;
    Keys& keys;
    const Conversations& conversations;
    const Transcripts& transcripts;
    Engines engines{settings, keys};
    Speaker speaker{engines, settings};
    ReplyReader replies{speaker, engines, settings, conversations, transcripts};
    VoiceSetup setup{settings, engines, speaker};
    voice::Listener listener{settings};

    Result<protocol::SpeechRef> say(const protocol::SayParams& params);
    void stop(const protocol::SpeechRef& ref);
    protocol::VoiceStatus status();
};

Result<protocol::SpeechRef> Voice::Parts::say(const protocol::SayParams& params) {
    Speech speech{.narration = Narration{params.plain.value_or(false) ? Narration::Format::Plain
                                                                      : Narration::Format::Markdown},
                  .message = params.message.value_or(0)};
    speech.narration.append(params.text.value);
    speech.narration.finish();
    if (!speech.narration.hasPhrase())
        return fail(ErrorCode::InvalidParams, u"There are no words to speak. Code blocks are left out."_s);
    if (const auto ready = engines.check({.samples = params.output.has_value()}); !ready)
        return fail(ready.error());
    if (const auto opened = params.output ? speech.file.emplace(*params.output).open() : Result<void>{};
        !opened)
        return fail(opened.error());
    if (params.interrupt.value_or(false))
        stop({});
    const auto id = speaker.enqueue(std::move(speech));
    return id ? Result<protocol::SpeechRef>{{.speech = *id}} : fail(id.error());
}

void Voice::Parts::stop(const protocol::SpeechRef& ref) {
    if (!ref.speech)
        replies.hush();
    speaker.stopIf([&](const Speech& speech) { return ref.speech.value_or(speech.id) == speech.id; });
}

protocol::VoiceStatus Voice::Parts::status() {
    const auto problemOf = [](const auto& result) { return result ? QString{} : result.error().message; };
    return {.engine = engines.choose(),
            .problem = problemOf(engines.check()),
            .needsSetup = engines[engines.choose()].needsSetup(),
            .loaded = engines.anyLoaded(),
            .hasKey = keys.saved(elevenLabsKey).value_or(std::nullopt).has_value(),
            .transcriberProblem = problemOf(transcriber::prepare(settings)),
            .playback = speaker.playback(),
            .setup = setup.installer().progress()};
}

Voice::Voice(Settings& settings, Keys& keys, const Conversations& conversations,
             const Transcripts& transcripts)
    : m_parts(new Parts{settings, keys, conversations, transcripts}) {
    auto* parts = m_parts.get();
    QObject::connect(&parts->listener, &voice::Listener::changed, [parts](const protocol::Listening& status) {
        parts->replies.setMuted(parts->listener.isRecording());
        if (status.state == protocol::ListenState::Opening)
            parts->stop({});
    });
    QObject::connect(&keys, &Keys::changed, &parts->setup, [parts](const QString& provider) {
        if (provider == elevenLabsKey)
            emit parts->setup.changed({});
    });
}

Voice::~Voice() = default;

void Voice::keepLocalIf(std::function<bool(const QString&)> test) {
    m_parts->replies.keepLocalIf(std::move(test));
}

void Voice::serve(rpc::Server& server) {
    auto* parts = m_parts.get();
    server.add(protocol::say, std::bind_front(&Parts::say, parts));
    server.add(protocol::testVoice, [parts] {
        return parts->say(
            {.text = {u"Hello. This is how I sound when I read a reply to you."_s}, .interrupt = true});
    });
    server.add(protocol::stopSpeech, std::bind_front(&Parts::stop, parts));
    server.add(protocol::voiceStatus, std::bind_front(&Parts::status, parts));
    server.forward(protocol::playbackChanged, &parts->speaker, &Speaker::playbackChanged);
    server.forward(protocol::speechEnded, &parts->speaker, &Speaker::ended);

    auto* setup = &parts->setup;
    server.add(protocol::listVoices, std::bind_front(&VoiceSetup::list, setup));
    server.add(protocol::planVoiceSetup, std::bind_front(&VoiceSetup::plan, setup));
    server.add(protocol::installVoice, std::bind_front(&VoiceSetup::install, setup));
    server.add(protocol::cancelVoiceSetup, [setup] { setup->installer().cancel(); });
    server.add(protocol::addVoice, std::bind_front(&VoiceSetup::add, setup));
    server.add(protocol::removeVoice, std::bind_front(&VoiceSetup::remove, setup));
    server.forward(protocol::voiceSetupChanged, &setup->installer(), &Installer::progressed);
    server.forward(protocol::voicesChanged, setup, &VoiceSetup::changed);

    auto* listener = &parts->listener;
    server.add(protocol::listenStatus, [listener] { return listener->status(); });
    server.add(protocol::startListening, std::bind_front(&voice::Listener::start, listener));
    server.add(protocol::finishListening, std::bind_front(&voice::Listener::finish, listener));
    server.add(protocol::dismissListening, std::bind_front(&voice::Listener::dismiss, listener));
    server.forward(protocol::listeningChanged, listener, &voice::Listener::changed);
}

Task<bool> Voice::shutDown() {
    m_parts->stop({});
    std::vector<Task<bool>> stops;
    stops.push_back(m_parts->listener.shutDown());
    stops.push_back(m_parts->setup.installer().cancel());
    stops.push_back(m_parts->engines.unloadAll());
    m_parts->replies.setMuted(true);
    return allSucceed(std::move(stops));
}

} // namespace cere
