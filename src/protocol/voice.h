#pragma once

#include "protocol/rpc/declarations.h"

/// Speech, and the setting up of its engines.
namespace cere::protocol {

enum class SpeechEngine { Speechd, Espeak, Piper, Elevenlabs, Indextts };
BOOST_DESCRIBE_ENUM(SpeechEngine, Speechd, Espeak, Piper, Elevenlabs, Indextts)

/// Some hours of speech. Of a longer reply, the start is read.
inline constexpr int speechLimit = 200'000;

struct SayParams {
    json::Text<0, speechLimit> text; ///< Markdown, unless `plain`.
    std::optional<bool> plain;
    std::optional<bool> interrupt; ///< Stops all other speech first.
    std::optional<QString> output; ///< The whole path of a WAV file, to write instead of playing.
    std::optional<qint64> message; ///< The message that is read, for `Playback`.
};
BOOST_DESCRIBE_STRUCT(SayParams, (), (text, plain, interrupt, output, message))

struct SpeechRef {
    std::optional<qint64> speech; ///< Absent for all of it.
};
BOOST_DESCRIBE_STRUCT(SpeechRef, (), (speech))

struct SpeechEnded {
    qint64 speech = 0;
    bool stopped = false;
    QString problem; ///< Empty unless it failed.
};
BOOST_DESCRIBE_STRUCT(SpeechEnded, (), (speech, stopped, problem))

struct Playback {
    static constexpr std::chrono::milliseconds levelStep = 40ms;

    bool busy = false;     ///< There is speech to stop, though it may not have begun.
    bool sounding = false; ///< Sound is coming out.
    qint64 message = 0;
    /// Loudness from 0 to 100, for each 40 ms from now. Empty if the engine plays its own sound.
    QList<qint64> levels;

    bool operator==(const Playback&) const = default;
};
BOOST_DESCRIBE_STRUCT(Playback, (), (busy, sounding, message, levels))

struct SetupProgress {
    bool running = false;
    QString step;
    qint64 done = 0; ///< Bytes. `total` is 0 during a step whose length is unknown.
    qint64 total = 0;
    QString problem; ///< Why the last set-up failed.
};
BOOST_DESCRIBE_STRUCT(SetupProgress, (), (running, step, done, total, problem))

struct VoiceStatus {
    SpeechEngine engine = SpeechEngine::Espeak; ///< The one that would speak now.
    QString problem;                            ///< What it lacks.
    bool needsSetup = false;                    ///< `voice.install` would supply that.
    bool loaded = false;                        ///< Whether an engine holds a process or a connection.
    bool hasKey = false;                        ///< For ElevenLabs.
    QString transcriberProblem;
    Playback playback;
    SetupProgress setup;
};
BOOST_DESCRIBE_STRUCT(VoiceStatus, (),
                      (engine, problem, needsSetup, loaded, hasKey, transcriberProblem, playback, setup))

struct VoicesParams {
    std::optional<SpeechEngine> engine; ///< By default the one that would speak now.
    std::optional<bool> downloadable;   ///< Also fetches the list of Piper's voices.
};
BOOST_DESCRIBE_STRUCT(VoicesParams, (), (engine, downloadable))

struct VoiceChoice {
    QString id;
    QString label;
    bool installed = true;
};
BOOST_DESCRIBE_STRUCT(VoiceChoice, (), (id, label, installed))

struct VoiceList {
    QList<VoiceChoice> voices;
    QList<VoiceChoice> models;
};
BOOST_DESCRIBE_STRUCT(VoiceList, (), (voices, models))

struct SetupRef {
    SpeechEngine engine = SpeechEngine::Piper;
    std::optional<QString> name; ///< Piper's voice, or IndexTTS's checkpoint. By default the chosen one.
};
BOOST_DESCRIBE_STRUCT(SetupRef, (), (engine, name))

struct SetupPlan {
    QString title;
    QString size; ///< What is downloaded and what the disk needs, in words.
    QString licence;
    QString licenceUrl;
    bool needsAcceptance = false;
};
BOOST_DESCRIBE_STRUCT(SetupPlan, (), (title, size, licence, licenceUrl, needsAcceptance))

struct InstallParams {
    SpeechEngine engine = SpeechEngine::Piper;
    std::optional<QString> name;
    std::optional<bool> acceptLicence;
};
BOOST_DESCRIBE_STRUCT(InstallParams, (), (engine, name, acceptLicence))

struct AddVoiceParams {
    SpeechEngine engine = SpeechEngine::Piper;
    QString file;                ///< The whole path of Piper's model, or of a recording for IndexTTS.
    std::optional<QString> name; ///< By default the file's.
};
BOOST_DESCRIBE_STRUCT(AddVoiceParams, (), (engine, file, name))

inline constexpr rpc::Method<SayParams, SpeechRef> say{
    "voice.say", "Queues text to be spoken. `voice.ended` follows the reply."};
inline constexpr rpc::Method<rpc::Nothing, SpeechRef> testVoice{"voice.test", "Speaks a sample, at once."};
inline constexpr rpc::Method<SpeechRef> stopSpeech{"voice.stop", "Silences one speech, or all."};
inline constexpr rpc::Method<rpc::Nothing, VoiceStatus> voiceStatus{
    "voice.status", "Says which engine would speak, and what it lacks."};
inline constexpr rpc::Method<VoicesParams, VoiceList> listVoices{"voice.list",
                                                                 "Gives an engine's voices and models."};
inline constexpr rpc::Method<SetupRef, SetupPlan> planVoiceSetup{
    "voice.plan", "Gives the size and the licence of what `voice.install` would download."};
inline constexpr rpc::Method<InstallParams> installVoice{
    "voice.install", "Starts to set up Piper or IndexTTS, which is then chosen. `voice.setup` follows it."};
inline constexpr rpc::Method<rpc::Nothing> cancelVoiceSetup{
    "voice.cancelSetup", "Ends the set-up. What was downloaded is kept for the next try."};
inline constexpr rpc::Method<AddVoiceParams, VoiceChoice> addVoice{
    "voice.add", "Copies a voice of the user's own into Cere, and chooses it."};
inline constexpr rpc::Method<SetupRef> removeVoice{
    "voice.remove",
    "Deletes the voice with this name; with no name, all that was downloaded for the engine."};

inline constexpr rpc::Event<Playback> playbackChanged{
    "voice.playback", "Speech began, went on or ended. About five a second while it sounds."};
inline constexpr rpc::Event<SpeechEnded> speechEnded{"voice.ended",
                                                     "A speech was played, stopped or failed."};
inline constexpr rpc::Event<SetupProgress> voiceSetupChanged{"voice.setup",
                                                             "A set-up went on. About four a second."};
inline constexpr rpc::Event<rpc::Nothing> voicesChanged{
    "voice.voicesChanged", "A voice or an engine was added or removed, or the key changed."};

} // namespace cere::protocol
