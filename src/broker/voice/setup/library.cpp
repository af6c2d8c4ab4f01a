#include "broker/voice/setup/library.h"

#include "base/paths.h"
#include "protocol/voicesettings.h"

#include <QMimeDatabase>
#include <QTemporaryDir>

namespace cere::voice {
namespace {

constexpr qint64 configurationLimit = qint64{4} * 1024 * 1024;
constexpr qint64 recordingLimit = qint64{100} * 1024 * 1024;

Result<void> copyVoiceFile(const QString& from, const QString& to) {
    if (QFile source{from}; !source.copy(to))
        return fail(ErrorCode::Storage, u"Could not copy %1: %2."_s.arg(from, source.errorString()));
    return {};
}

Result<void> copyPiperVoice(const QFileInfo& model, const QDir& folder) {
    if (model.suffix().toLower() != "onnx"_L1)
        return fail(ErrorCode::InvalidParams,
                    u"A voice for Piper is an .onnx file, with its .onnx.json beside it."_s);
    QFile beside{model.filePath() + ".json"_L1};
    if (!QFileInfo{beside}.isFile() || !beside.open(QIODevice::ReadOnly))
        return fail(ErrorCode::NotFound, u"The voice needs its configuration, %1."_s.arg(beside.fileName()));
    const auto configuration = json::parse(beside.read(configurationLimit)).value_or(QJsonValue{});
    if (configuration["audio"_L1]["sample_rate"_L1].toInt() <= 0 ||
        !configuration["phoneme_id_map"_L1].isObject())
        return fail(ErrorCode::InvalidParams, u"%1 is not a Piper configuration."_s.arg(beside.fileName()));
    // Written anew, since Piper refuses a byte-order mark.
    QFile copy{folder.filePath(piperModelFile + ".json"_L1)};
    if (!copy.open(QIODevice::WriteOnly) || copy.write(json::serialise(configuration)) < 0 || !copy.flush())
        return fail(ErrorCode::Storage,
                    u"Could not write %1: %2."_s.arg(copy.fileName(), copy.errorString()));
    return copyVoiceFile(model.filePath(), folder.filePath(piperModelFile));
}

Result<void> copyRecording(const QFileInfo& recording, const QDir& folder) {
    const auto type = QMimeDatabase{}.mimeTypeForFile(recording, QMimeDatabase::MatchContent);
    if (!type.name().startsWith("audio/"_L1) || recording.size() > recordingLimit) {
        return fail(
            ErrorCode::InvalidParams,
            u"A voice profile is a WAV, FLAC, Ogg or MP3 recording of at most 100 MiB. About ten seconds "
            "of clear speech is enough."_s);
    }
    return copyVoiceFile(recording.filePath(), folder.filePath("recording."_L1 + type.preferredSuffix()));
}

} // namespace

QString Library::root() const {
    return u"%1/voice/%2"_s.arg(paths::stateDirectory(), json::nameOf(m_engine));
}

QString Library::ownVoices() const {
    return u"%1/voice/own/%2"_s.arg(paths::stateDirectory(), json::nameOf(m_engine));
}

QString Library::readyMark() const {
    return u"%1/ready-for-%2"_s.arg(runtime(), QFileInfo{QFileInfo{python()}.canonicalFilePath()}.fileName());
}

bool Library::hasRuntime() const {
    return QFileInfo::exists(python()) && QFileInfo::exists(readyMark());
}

Result<void> Library::markRuntimeReady() const {
    if (QFile mark{readyMark()}; !mark.open(QIODevice::WriteOnly))
        return fail(ErrorCode::Storage,
                    u"Could not write %1: %2."_s.arg(mark.fileName(), mark.errorString()));
    return {};
}

Task<Result<QString>> Library::add(QString file, QString name) const {
    const bool forPiper = m_engine == protocol::SpeechEngine::Piper;
    file = paths::expandHome(file.trimmed());
    const QFileInfo source{forPiper && file.endsWith(".onnx.json"_L1) ? file.chopped(5) : file};
    if (!source.isAbsolute() || !source.isFile())
        co_return fail(ErrorCode::NotFound,
                       u"“%1” is not the whole path of a file."_s.arg(source.filePath()));
    const auto tidied =
        settings::tidyVoiceName(name.trimmed().isEmpty() ? source.completeBaseName() : name.trimmed());
    if (!tidied)
        co_return fail(tidied.error().code, u"The voice's name: %1."_s.arg(tidied.error().message));
    if ((foldersIn(ownVoices()) + foldersIn(models())).contains(*tidied))
        co_return fail(ErrorCode::Conflict,
                       u"There is already a voice called %1. Remove it first."_s.arg(*tidied));

    co_return co_await offThread([=, voices = ownVoices()]() -> Result<QString> {
        QDir{}.mkpath(voices);
        const QTemporaryDir staging{voices + "/.adding"_L1};
        if (!staging.isValid())
            return fail(ErrorCode::Storage,
                        u"Could not write to %1: %2."_s.arg(voices, staging.errorString()));
        if (const auto copied = (forPiper ? copyPiperVoice : copyRecording)(source, staging.path()); !copied)
            return fail(copied.error());
        if (!QDir{voices}.rename(staging.path(), *tidied))
            return fail(ErrorCode::Storage, u"Could not write to %1."_s.arg(voices));
        return *tidied;
    });
}

Task<Result<void>> Library::remove(QString name) const {
    const auto parent = foldersIn(ownVoices()).contains(name) ? ownVoices() : models();
    if (!name.isEmpty() && !foldersIn(parent).contains(name))
        co_return fail(ErrorCode::NotFound, u"No voice called “%1” is installed."_s.arg(name));
    const auto path = name.isEmpty() ? root() : parent + u'/' + name;
    // Moved aside first: many gigabytes take long to delete, and half of them must not look installed.
    const auto aside = u"%1/.removing"_s.arg(QFileInfo{path}.path());
    co_await removeTree(aside);
    if (QFileInfo::exists(path) && !QDir{}.rename(path, aside))
        co_return fail(ErrorCode::Storage, u"Could not delete %1."_s.arg(path));
    if (!co_await within(5s, removeTree(aside), true))
        co_return fail(ErrorCode::Storage, u"Could not delete all of %1."_s.arg(aside));
    co_return {};
}

QStringList foldersIn(const QString& parent) {
    return QDir{parent}.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
}

Task<bool> removeTree(QString path) {
    co_return co_await offThread([path] { return QDir{path}.removeRecursively(); });
}

} // namespace cere::voice
