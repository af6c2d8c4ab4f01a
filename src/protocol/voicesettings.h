#pragma once

#include "protocol/settingspec.h"

/// Settings > Voice.
namespace cere::settings {

Result<QString> tidySpeechEngine(const QString& typed);
/// A name that is safe as a file's, in an address and as a line of a protocol.
Result<QString> tidyVoiceName(const QString& typed);
Result<QString> tidySpokenProvider(const QString& typed);
Result<QString> tidyElevenLabsAddress(const QString& typed);
Result<QString> tidyIndexCheckpoint(const QString& typed);
Result<QString> tidyIndexLanguage(const QString& typed);
Result<QString> tidyTranscriberModel(const QString& typed);
Result<QString> tidyTranscriberArguments(const QString& typed);
Result<QString> tidySpokenLanguage(const QString& typed);

inline constexpr Setting<QString> voiceEngine{
    {.key = "voice.engine",
     .category = "Voice",
     .section = "Her voice",
     .label = "Speech engine",
     .help = "speechd, espeak, piper, elevenlabs or indextts. If empty, the best local one that is ready.",
     .placeholder = "Automatic",
     .tidy = tidySpeechEngine}};

inline constexpr Setting<QString> speechdVoice{{.key = "voice.speechd.voice",
                                                .category = "Voice",
                                                .section = "Her voice",
                                                .label = "Speech Dispatcher's voice",
                                                .help = "If empty, the one in its own configuration.",
                                                .tidy = tidyVoiceName}};

inline constexpr Setting<QString> espeakVoice{{.key = "voice.espeak.voice",
                                               .category = "Voice",
                                               .section = "Her voice",
                                               .label = "espeak-ng's voice",
                                               .help = "A language, with a variant if you like.",
                                               .tidy = tidyVoiceName},
                                              "en-us+f3"};

inline constexpr Setting<QString> piperVoice{{.key = "voice.piper.voice",
                                              .category = "Voice",
                                              .section = "Her voice",
                                              .label = "Piper's voice",
                                              .help = "One that was downloaded or added.",
                                              .tidy = tidyVoiceName},
                                             "en_US-amy-medium"};

inline constexpr Setting<qint64> piperSpeaker{{.key = "voice.piper.speaker",
                                               .category = "Voice",
                                               .section = "Her voice",
                                               .label = "Piper's speaker",
                                               .help = "Its number, in a voice that has several.",
                                               .max = 9999}};

inline constexpr Setting<QString> elevenLabsVoice{{.key = "voice.elevenlabs.voice",
                                                   .category = "Voice",
                                                   .section = "Her voice",
                                                   .label = "ElevenLabs' voice",
                                                   .help = "Its id. If empty, the account's first.",
                                                   .tidy = tidyVoiceName}};

inline constexpr Setting<QString> elevenLabsModel{{.key = "voice.elevenlabs.model",
                                                   .category = "Voice",
                                                   .section = "Her voice",
                                                   .label = "ElevenLabs' model",
                                                   .help = "Its id.",
                                                   .tidy = tidyVoiceName},
                                                  "eleven_flash_v2_5"};

inline constexpr Setting<QString> elevenLabsUrl{
    {.key = "voice.elevenlabs.url",
     .category = "Voice",
     .section = "Her voice",
     .label = "ElevenLabs' address",
     .help = "For an account in another region. Save the key again after a change.",
     .tidy = tidyElevenLabsAddress},
    "https://api.elevenlabs.io"};

inline constexpr Setting<QString> indexCheckpoint{{.key = "voice.indextts.checkpoint",
                                                   .category = "Voice",
                                                   .section = "Her voice",
                                                   .label = "IndexTTS's checkpoint",
                                                   .help = "2.5 or 2.",
                                                   .tidy = tidyIndexCheckpoint},
                                                  "2.5"};

inline constexpr Setting<QString> indexVoice{{.key = "voice.indextts.voice",
                                              .category = "Voice",
                                              .section = "Her voice",
                                              .label = "IndexTTS's voice profile",
                                              .help = "The name of a recording that was added.",
                                              .tidy = tidyVoiceName}};

inline constexpr Setting<QString> indexLanguage{{.key = "voice.indextts.language",
                                                 .category = "Voice",
                                                 .section = "Her voice",
                                                 .label = "IndexTTS's language",
                                                 .help = "en, zh, ja, es or ar. Checkpoint 2 ignores it.",
                                                 .tidy = tidyIndexLanguage},
                                                "en"};

inline constexpr Setting<qint64> voiceRate{{.key = "voice.rate",
                                            .category = "Voice",
                                            .section = "Her voice",
                                            .label = "Speaking rate",
                                            .help = "In percent, from 50 to 200.",
                                            .min = 50,
                                            .max = 200},
                                           100};

inline constexpr Setting<qint64> voiceIdleSeconds{
    {.key = "voice.idleSeconds",
     .category = "Voice",
     .section = "Her voice",
     .label = "Unload an idle engine after",
     .help = "In seconds. The next sentence then waits for it to load again.",
     .min = 1,
     .max = 86'400},
    180};

inline constexpr Setting<QStringList> voiceProviders{
    {.key = "voice.providers",
     .category = "Voice",
     .section = "Reading replies",
     .label = "Speak replies from",
     .help = "She reads these providers' replies as they arrive, except in quiet mode.",
     .placeholder = "ollama",
     .max = 64,
     .tidy = tidySpokenProvider}};

inline constexpr Setting<bool> voicePinned{{.key = "voice.pinned",
                                            .category = "Voice",
                                            .section = "Reading replies",
                                            .label = "Speak replies in pinned conversations",
                                            .help = "Whichever provider they are with."}};

inline constexpr Setting<bool> voiceBrief{
    {.key = "voice.brief",
     .category = "Voice",
     .section = "Reading replies",
     .label = "Brief reading",
     .help = "She reads the first two sentences of each reply. The written reply stays whole."}};

inline constexpr Setting<QString> listenModel{
    {.key = "listen.model",
     .category = "Voice",
     .section = "Push to talk",
     .label = "Transcription model",
     .help = "A file that you have downloaded, such as whisper.cpp's ggml-base.bin. Then use the microphone "
             "beside Send, or bind “cere listen” to a key.",
     .placeholder = "~/models/ggml-base.bin",
     .tidy = tidyTranscriberModel}};

inline constexpr Setting<QString> listenLanguage{
    {.key = "listen.language",
     .category = "Voice",
     .section = "Push to talk",
     .label = "Spoken language",
     .help = "A code such as en. Naming it is quicker than having it detected.",
     .placeholder = "auto",
     .tidy = tidySpokenLanguage}};

inline constexpr Setting<QString> listenProgram{
    {.key = "listen.program",
     .category = "Voice",
     .section = "Push to talk",
     .label = "Transcriber",
     .help = "A program on this computer that prints what a WAV file says. If empty, whisper.cpp.",
     .placeholder = "whisper-cli"}};

inline constexpr Setting<QString> listenArguments{
    {.key = "listen.arguments",
     .category = "Voice",
     .section = "Push to talk",
     .label = "Transcriber's arguments",
     .help = "{audio}, {model} and {language} are filled in. If empty, those for whisper.cpp.",
     .placeholder = "-nt -np -m {model} -l {language} -f {audio}",
     .tidy = tidyTranscriberArguments}};

inline constexpr Setting<qint64> listenTimeoutSeconds{{.key = "listen.timeoutSeconds",
                                                       .category = "Voice",
                                                       .section = "Push to talk",
                                                       .label = "Give up on the transcriber after",
                                                       .help = "In seconds.",
                                                       .min = 1,
                                                       .max = 3600},
                                                      120};

} // namespace cere::settings
