#include "broker/voice/setup/installer.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/voice/setup/library.h"

#include <QStorageInfo>

namespace cere::voice {
namespace {

QString stagingFolder(const Recipe& recipe) {
    return Library{recipe.engine}.downloads() + u'/' + recipe.model;
}

} // namespace

Installer::Installer() {
    m_nextReport.setSingleShot(true);
    m_nextReport.callOnTimeout(this, [this] { emit progressed(m_progress); });
}

Result<void> Installer::checkIdle() const {
    if (m_progress.running)
        return fail(ErrorCode::Conflict,
                    u"A voice is being set up. Wait for it, or run `cere voice cancel`."_s);
    return {};
}

Result<void> Installer::checkSpace(const Recipe& recipe) {
    auto needed = recipe.runtimeSpace + recipe.downloadSize();
    for (const auto& file : recipe.files)
        needed -= QFileInfo{stagingFolder(recipe) + u'/' + file.name}.size();
    const auto free = QStorageInfo{paths::stateDirectory()}.bytesAvailable();
    if (free < 0 || free >= needed)
        return {};
    return fail(ErrorCode::Storage,
                u"%1 needs %2 of disk, and %3 has %4 free."_s.arg(
                    recipe.plan.title, sizeInWords(needed), paths::stateDirectory(), sizeInWords(free)));
}

Task<Result<void>> Installer::install(Recipe recipe) {
    m_stop = {};
    m_ended = {};
    report(u"Starting"_s);
    const Library library{recipe.engine};
    if (const auto downloaded = co_await downloadAll(recipe, stagingFolder(recipe)); !downloaded)
        co_return downloaded;
    if (!recipe.runtimeSteps.isEmpty()) {
        const auto built = co_await buildRuntime(recipe);
        co_await removeTree(built ? library.downloads() + "/.cache"_L1 : library.runtime());
        if (!built)
            co_return built;
    }
    const QDir models{library.models()};
    if (!recipe.files.isEmpty() &&
        !(models.mkpath(u"."_s) && QDir{models}.rename(stagingFolder(recipe), recipe.model)))
        co_return fail(ErrorCode::Storage, u"Could not write to %1."_s.arg(models.path()));
    co_return {};
}

Task<Result<void>> Installer::downloadAll(Recipe recipe, QString folder) {
    const auto total = recipe.downloadSize();
    qint64 before = 0;
    for (const auto& file : std::as_const(recipe.files)) {
        const auto onProgress = [&](qint64 bytes) { report(u"Downloading"_s, before + bytes, total); };
        const auto done = co_await download(file, folder + u'/' + file.name, onProgress, m_stop.get_token());
        if (!done)
            co_return done;
        before += file.size;
    }
    co_return {};
}

Task<Result<void>> Installer::buildRuntime(Recipe recipe) {
    const Library library{recipe.engine};
    co_await removeTree(library.runtime()); // What a crash or an older Python left.
    QDir{}.mkpath(library.runtime());
    for (auto& step : recipe.runtimeSteps) {
        report(step.name);
        // pip and uv name each package as they come to it, with its size.
        step.onLine = [this](const QString& line) {
            if (line.startsWith("Downloading "_L1) || line.startsWith("Installing "_L1))
                report(text::elided(line, 120));
        };
        step.launch.directory = library.runtime();
        if (const auto done = co_await runJob(step, m_stop.get_token()); !done)
            co_return fail(done.error());
    }
    co_return library.markRuntimeReady();
}

void Installer::conclude(const Result<void>& outcome) {
    m_nextReport.stop();
    m_progress = {.problem = outcome                   ? QString{}
                             : m_stop.stop_requested() ? u"The set-up was cancelled."_s
                                                       : outcome.error().message};
    emit progressed(m_progress);
    m_ended.resolve(true);
}

Task<bool> Installer::cancel() {
    if (!m_progress.running)
        co_return true;
    const auto ended = m_ended;
    m_stop.request_stop();
    co_return co_await ended;
}

void Installer::report(const QString& step, qint64 done, qint64 total) {
    const bool isNewStep = step != m_progress.step;
    m_progress = {.running = true, .step = step, .done = done, .total = total};
    if (isNewStep)
        emit progressed(m_progress);
    else if (!m_nextReport.isActive())
        m_nextReport.start(250ms);
}

} // namespace cere::voice
