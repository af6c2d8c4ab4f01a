#include "broker/voice/setup/library.h"
#include "broker/voice/setup/recipe.h"

#include <QRegularExpression>

namespace cere::voice {
namespace {

constexpr auto piperPackage = "piper-tts==1.8.0"_L1;
constexpr qint64 piperRuntimeSpace = qint64{300} * 1024 * 1024;

QUrl piperAddress(const QString& path) {
    return hubAddress("rhasspy/piper-voices/resolve/main/"_L1 + path);
}

Task<Result<QJsonObject>> fetchPiperVoices() {
    const auto body = co_await fetchFromHub(piperAddress(u"voices.json"_s));
    if (!body)
        co_return fail(body.error().code, u"Piper's voices could not be listed. "_s + body.error().message);
    if (const auto voices = json::parse(body->toUtf8()).value_or(QJsonValue{}).toObject(); !voices.isEmpty())
        co_return voices;
    co_return fail(ErrorCode::Unavailable, u"Piper's list of voices could not be read. Try again later."_s);
}

QList<RemoteFile> piperFiles(const QJsonValue& voice) {
    QList<RemoteFile> files;
    const auto listed = voice["files"_L1].toObject();
    for (const auto& path : listed.keys()) {
        const bool isModel = path.endsWith(".onnx"_L1);
        if (isModel || path.endsWith(".onnx.json"_L1)) {
            files.append({.url = piperAddress(path),
                          .name = piperModelFile + (isModel ? QString{} : u".json"_s),
                          .size = listed[path]["size_bytes"_L1].toInteger(),
                          .algorithm = QCryptographicHash::Md5,
                          .digest = listed[path]["md5_digest"_L1].toString().toLatin1()});
        }
    }
    return files;
}

QString licenceIn(const QString& card) {
    static const QRegularExpression field{uR"(^\* *(URL|Licen[cs]e): *(.{1,200}))"_s,
                                          QRegularExpression::MultilineOption};
    QString source;
    QString licence;
    for (const auto& match : field.globalMatch(card))
        (match.captured(1) == "URL"_L1 ? source : licence) = match.captured(2).trimmed();
    if (licence.isEmpty())
        return u"see its model card"_s;
    return licence.compare("See URL"_L1, Qt::CaseInsensitive) == 0 ? "see "_L1 + source : licence;
}

/// The one of `names` that was typed, in whichever case. Empty if there is none.
QString spellingIn(const QStringList& names, const QString& typed) {
    const auto found = std::ranges::find_if(
        names, [&](const QString& name) { return name.compare(typed, Qt::CaseInsensitive) == 0; });
    return found == names.end() ? QString{} : *found;
}

Result<QList<Job>> piperRuntimeSteps(const Library& library) {
    const auto python = findProgram(u"python3"_s, u"Piper needs it, with its venv module."_s);
    if (!python)
        return fail(python.error());
    return QList<Job>{
        {.name = u"Making a Python environment"_s,
         .launch = {*python, {u"-m"_s, u"venv"_s, u".venv"_s}},
         .limit = 5min},
        {.name = u"Installing Piper"_s,
         .launch = {library.python(),
                    {u"-I"_s, u"-m"_s, u"pip"_s, u"install"_s, u"--progress-bar=off"_s, u"--no-input"_s,
                     u"--disable-pip-version-check"_s, u"--only-binary=:all:"_s,
                     u"--cache-dir="_s + library.downloads() + "/.cache"_L1, piperPackage}},
         .limit = 2h}};
}

} // namespace

Task<Result<Recipe>> piperRecipe(QString voice) {
    const Library library{protocol::SpeechEngine::Piper};
    const auto steps = library.hasRuntime() ? QList<Job>{} : piperRuntimeSteps(library);
    if (!steps)
        co_return fail(steps.error());
    Recipe recipe{.engine = protocol::SpeechEngine::Piper,
                  .model = spellingIn(foldersIn(library.models()) + foldersIn(library.ownVoices()), voice),
                  .runtimeSteps = *steps};
    QStringList sizes;
    QStringList licences;
    if (!steps->isEmpty()) {
        recipe.runtimeSpace = piperRuntimeSpace;
        recipe.plan.licenceUrl = u"https://github.com/OHF-Voice/piper1-gpl/blob/main/COPYING"_s;
        sizes.append(u"about 80 MiB for Piper"_s);
        licences.append(u"GPL-3.0-or-later for Piper"_s);
    }
    if (recipe.model.isEmpty()) {
        const auto voices = co_await fetchPiperVoices();
        if (!voices)
            co_return fail(voices.error());
        recipe.model = spellingIn(voices->keys(), voice);
        recipe.files = piperFiles(voices->value(recipe.model));
        if (recipe.files.size() != 2) {
            co_return fail(
                ErrorCode::NotFound,
                u"Piper has no voice called “%1”. `cere voice list piper` names them."_s.arg(voice));
        }
        const auto cardUrl = recipe.files.first().url.resolved(QUrl{u"MODEL_CARD"_s});
        const auto card = co_await fetchFromHub(cardUrl);
        recipe.plan.licenceUrl = cardUrl.toString(QUrl::RemoveUserInfo).replace("/resolve/"_L1, "/blob/"_L1);
        sizes.prepend(u"%1 for the voice"_s.arg(sizeInWords(recipe.downloadSize())));
        licences.prepend(licenceIn(card.value_or(QString{})) + " for the voice's recordings"_L1);
    }
    recipe.plan.title = u"Piper, with %1"_s.arg(recipe.model);
    recipe.plan.size = sizes.isEmpty() ? u"Nothing: it is installed"_s : sizes.join(", and "_L1);
    recipe.plan.licence = licences.join(", and "_L1);
    co_return recipe;
}

Task<Result<QList<protocol::VoiceChoice>>> piperCatalogue() {
    const auto voices = co_await fetchPiperVoices();
    if (!voices)
        co_return fail(voices.error());
    QList<protocol::VoiceChoice> choices;
    for (const auto& id : voices->keys()) {
        const auto voice = voices->value(id);
        const auto size = Recipe{.files = piperFiles(voice)}.downloadSize();
        choices.append(
            {.id = id,
             .label = u"%1, %2"_s.arg(voice["language"_L1]["name_english"_L1].toString(), sizeInWords(size)),
             .installed = false});
    }
    co_return choices;
}

} // namespace cere::voice
