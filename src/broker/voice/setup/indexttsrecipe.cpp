#include "broker/voice/setup/library.h"
#include "broker/voice/setup/recipe.h"

namespace cere::voice {
namespace {

constexpr auto indexSource = "https://github.com/index-tts/index-tts"_L1;
/// Its lock file pins every package by hash, and its `.python-version` the interpreter.
constexpr auto indexCommit = "ee40fa7d6c6b8a2c7f06105f9f1e65775b74868c"_L1;
constexpr qint64 indexSpace = qint64{30} * 1024 * 1024 * 1024;

struct HubSource {
    QString repository;
    /// Each file there with its place in the checkpoint's folder. Empty for all of them, in their own places.
    QMap<QString, QString> places;
};

bool usesMaskGct(const QString& checkpoint) {
    return checkpoint == "2"_L1;
}

/// IndexTTS would otherwise fetch these itself, unchecked, when it first speaks.
QList<HubSource> indexSources(const QString& checkpoint) {
    const auto under = [](const QString& folder, const QStringList& names) {
        QMap<QString, QString> places;
        for (const auto& name : names)
            places[name] = "hf_cache/"_L1 + folder + name;
        return places;
    };
    QList<HubSource> sources{
        {"IndexTeam/IndexTTS-"_L1 + checkpoint},
        {u"facebook/w2v-bert-2.0"_s, under(u"w2v-bert-2.0/"_s, {u"config.json"_s, u"model.safetensors"_s,
                                                                u"preprocessor_config.json"_s})},
        {u"funasr/campplus"_s, under({}, {u"campplus_cn_common.bin"_s})},
        {u"nvidia/bigvgan_v2_22khz_80band_256x"_s,
         under(u"bigvgan/"_s, {u"config.json"_s, u"bigvgan_generator.pt"_s})}};
    if (usesMaskGct(checkpoint)) {
        sources.append(
            {u"amphion/MaskGCT"_s,
             {{u"semantic_codec/model.safetensors"_s, u"hf_cache/semantic_codec_model.safetensors"_s}}});
    }
    return sources;
}

Task<Result<QList<RemoteFile>>> listHubFiles(HubSource source) {
    auto url = hubAddress("api/models/"_L1 + source.repository);
    url.setQuery(u"blobs=true"_s);
    const auto body = co_await fetchFromHub(url);
    if (!body)
        co_return fail(body.error().code,
                       u"%1 could not be listed. %2"_s.arg(source.repository, body.error().message));
    const auto listing = json::parse(body->toUtf8()).value_or(QJsonValue{});
    QList<RemoteFile> files;
    for (const QJsonValue entry : listing["siblings"_L1].toArray()) {
        const auto path = entry["rfilename"_L1].toString();
        const auto place = source.places.isEmpty() ? path : source.places.value(path);
        // Hidden files, any way out of the folder, and the emotion model, which is never loaded.
        if (place.isEmpty() || (u'/' + place).contains("/."_L1) || place.startsWith("qwen"_L1))
            continue;
        const auto size = entry["size"_L1].toInteger();
        const bool large = entry["lfs"_L1].isObject();
        files.append(
            {.url =
                 hubAddress(u"%1/resolve/%2/%3"_s.arg(source.repository, listing["sha"_L1].toString(), path)),
             .name = place,
             .size = size,
             .algorithm = large ? QCryptographicHash::Sha256 : QCryptographicHash::Sha1,
             .digest = (large ? entry["lfs"_L1]["sha256"_L1] : entry["blobId"_L1]).toString().toLatin1(),
             .hashedPrefix = large ? QByteArray{} : "blob " + QByteArray::number(size) + '\0'});
    }
    if (files.isEmpty() || files.size() < source.places.size())
        co_return fail(ErrorCode::Unavailable,
                       u"%1 lacks files that IndexTTS needs."_s.arg(source.repository));
    co_return files;
}

Result<QList<Job>> indexRuntimeSteps(const Library& library) {
    const auto git = findProgram(u"git"_s, u"IndexTTS is fetched with it."_s);
    const auto uv = findProgram(u"uv"_s, u"IndexTTS is set up with it: install the package uv."_s);
    if (!git || !uv)
        return fail(git ? uv.error() : git.error());
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const auto& name : {u"GIT_DIR"_s, u"GIT_WORK_TREE"_s, u"GIT_INDEX_FILE"_s})
        environment.remove(name);
    environment.insert(u"GIT_LFS_SKIP_SMUDGE"_s, u"1"_s);
    environment.insert(u"GIT_TERMINAL_PROMPT"_s, u"0"_s);
    environment.insert(u"UV_PROJECT_ENVIRONMENT"_s, library.runtime() + "/.venv"_L1);
    environment.insert(u"UV_PYTHON_INSTALL_DIR"_s, library.runtime() + "/.python"_L1);
    environment.insert(u"UV_CACHE_DIR"_s, library.downloads() + "/.cache"_L1);
    const auto step = [&](const QString& name, const QString& program, const QStringList& arguments) {
        return Job{.name = name, .launch = {program, arguments, {}, environment}, .limit = 12h};
    };
    const auto fetching = u"Fetching IndexTTS"_s;
    return QList<Job>{
        step(fetching, *git, {u"init"_s, u"--quiet"_s}),
        step(fetching, *git, {u"fetch"_s, u"--quiet"_s, u"--depth=1"_s, indexSource, indexCommit}),
        step(fetching, *git, {u"checkout"_s, u"--quiet"_s, indexCommit}),
        step(u"Installing Python and Torch"_s, *uv, {u"sync"_s, u"--frozen"_s, u"--managed-python"_s})};
}

} // namespace

Task<Result<Recipe>> indexTtsRecipe(QString checkpoint) {
    const Library library{protocol::SpeechEngine::Indextts};
    const auto steps = library.hasRuntime() ? QList<Job>{} : indexRuntimeSteps(library);
    if (!steps)
        co_return fail(steps.error());
    Recipe recipe{.engine = protocol::SpeechEngine::Indextts, .model = checkpoint, .runtimeSteps = *steps};
    if (!foldersIn(library.models()).contains(checkpoint)) {
        std::vector<Task<Result<QList<RemoteFile>>>> listings;
        for (const auto& source : indexSources(checkpoint))
            listings.push_back(listHubFiles(source));
        for (auto& listing : listings) {
            const auto files = co_await listing;
            if (!files)
                co_return fail(files.error());
            recipe.files += *files;
        }
    }
    recipe.runtimeSpace = steps->isEmpty() ? 0 : std::max(qint64{0}, indexSpace - recipe.downloadSize());
    const auto models = u"%1 of models"_s.arg(sizeInWords(recipe.downloadSize()));
    recipe.plan = {
        .title = u"IndexTTS %1"_s.arg(checkpoint),
        .size = steps->isEmpty() ? models : models + ", and Python with Torch. Allow 30 GiB of disk"_L1,
        .licence =
            u"The bilibili Model Use License Agreement, which limits what it may be used for. Its helper "
            "models have their own terms"_s +
            (usesMaskGct(checkpoint) ? ", and MaskGCT's are non-commercial"_L1 : ""_L1),
        .licenceUrl = u"%1/blob/%2/LICENSE"_s.arg(indexSource, indexCommit),
        .needsAcceptance = true};
    co_return recipe;
}

} // namespace cere::voice
