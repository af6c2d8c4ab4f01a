#include "broker/voice/transcriber.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/settings/settings.h"
#include "protocol/voicesettings.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace cere::voice::transcriber {
namespace {

constexpr qsizetype transcriptLimit = 20'000;

QString recordingsFolder() {
    return paths::runtimeDirectory() + "/recordings"_L1;
}

Result<QString> locateProgram(const QString& chosen) {
    if (!chosen.isEmpty())
        return findProgram(paths::expandHome(chosen), u"Correct the transcriber in Settings > Voice."_s);
    if (const auto olderName = QStandardPaths::findExecutable(u"whisper-cpp"_s);
        !olderName.isEmpty() && QStandardPaths::findExecutable(u"whisper-cli"_s).isEmpty())
        return olderName;
    return findProgram(u"whisper-cli"_s,
                       u"Push to talk needs whisper.cpp, or another transcriber that you name in "
                       "Settings > Voice."_s);
}

/// Without time stamps, and the notes such as [BLANK_AUDIO] that stand for anything but speech.
QString wordsIn(const QByteArray& output) {
    static const QRegularExpression notes{uR"(\[[^\]\n]{0,40}\]|^\s*[(*][^)*\n]{0,40}[)*]\s*$)"_s,
                                          QRegularExpression::MultilineOption};
    const auto words = QString::fromUtf8(output.left(transcriptLimit * 4)).remove(notes).simplified();
    return text::elided(text::withoutControls(words), transcriptLimit);
}

} // namespace

Result<Job> prepare(const Settings& settings) {
    const auto program = locateProgram(settings.get(settings::listenProgram));
    if (!program)
        return fail(program.error());
    auto pattern = settings.get(settings::listenArguments);
    if (pattern.isEmpty())
        pattern = QString::fromUtf8(settings::listenArguments.spec.placeholder);
    const auto model = settings.get(settings::listenModel);
    if (pattern.contains("{model}"_L1) && !QFileInfo::exists(model)) {
        const auto cause =
            model.isEmpty() ? u"Push to talk needs a model."_s : u"The model %1 is gone."_s.arg(model);
        return fail(
            ErrorCode::NotFound,
            cause +
                " Download one, such as whisper.cpp's ggml-base.bin, and name it in Settings > Voice."_L1);
    }
    const auto language = settings.get(settings::listenLanguage);
    // Split first, so that a path stays one argument whatever is in it.
    auto arguments = QProcess::splitCommand(pattern);
    for (auto& argument : arguments)
        argument = paths::expandHome(argument);
    arguments.replaceInStrings(u"{language}", language.isEmpty() ? u"auto"_s : language);
    arguments.replaceInStrings(u"{model}", model);
    return Job{.name = u"The transcriber"_s,
               .launch = {*program, arguments},
               .limit = std::chrono::seconds{settings.get(settings::listenTimeoutSeconds)}};
}

Task<Result<QString>> run(Job job, Sound recording, std::stop_token stop) {
    if (const auto made = paths::makePrivateDirectory(recordingsFolder()); !made)
        co_return fail(made.error());
    const QTemporaryDir folder{recordingsFolder() + u'/'};
    QFile file{folder.filePath(u"speech.wav"_s)};
    const auto wav = wavHeader(recording.rate, recording.samples.size()) + recording.samples;
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(wav) != wav.size()) {
        co_return fail(ErrorCode::Storage, u"Could not write the recording to %1: %2."_s.arg(
                                               recordingsFolder(), file.errorString()));
    }
    job.launch.directory = folder.path();
    job.launch.arguments.replaceInStrings(u"{audio}", file.fileName());
    const auto output = co_await runJob(job, stop);
    if (!output)
        co_return fail(output.error());
    if (const auto words = wordsIn(output->bytes); !words.isEmpty())
        co_return words;
    co_return fail(ErrorCode::NotFound, u"The transcriber heard no words."_s);
}

void sweep() {
    QDir{recordingsFolder()}.removeRecursively();
}

} // namespace cere::voice::transcriber
