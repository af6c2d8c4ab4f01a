#include "broker/checkouts/shelf.h"

#include "base/text.h"
#include "broker/checkouts/step.h"

#include <QDirIterator>

#include <sys/stat.h>
#include <unistd.h>

namespace cere::checkouts {
namespace {

using protocol::ChangeKind;

constexpr qsizetype stepsPerShelf = 50;

QString obstacleTo(const StepRecord& record, const FileChange& file) {
    if (file.before.kind == FileKind::Unkept || file.after.kind == FileKind::Unkept)
        return u"It is too large or too unusual to keep"_s;
    return inspect(record.root, file.path).isSameAs(file.after) ? QString{} : u"It has changed since"_s;
}

QString obstacleTo(const StepRecord& record, bool busy) {
    if (record.shared)
        return u"Another conversation was working in this folder, so some of these changes may be its own."_s;
    if (!record.files.isEmpty() && !QFileInfo{record.root}.isDir())
        return u"The folder %1 is gone."_s.arg(record.root);
    return busy ? u"An agent is working in this folder. Wait for it, or stop it."_s : QString{};
}

/// Copies both sides of `file` into `to`, swapped, and checks that a crash has not damaged them.
Result<void> copyReversed(const Step& from, const Step& to, const FileChange& file) {
    for (const auto& [version, side, other] :
         {std::tuple{file.before, Side::Before, Side::After}, {file.after, Side::After, Side::Before}}) {
        if (version.kind == FileKind::Absent)
            continue;
        const QFileInfo copy{to.contentPath(other, file.path)};
        if (!QFile::copy(from.contentPath(side, file.path), copy.filePath()) ||
            inspect(copy.path(), copy.fileName()).digest != version.digest)
            return fail(ErrorCode::Storage,
                        u"The checkpoint of %1 is damaged, or the disk is full. Nothing was changed."_s.arg(
                            file.path));
    }
    return {};
}

/// Makes the file what `step` has after it.
bool apply(const Step& step, const QString& root, const FileChange& file) {
    const QFileInfo target{root + u'/' + file.path};
    if (!isReachedDirectly(root, file.path))
        return false;
    if (file.after.kind == FileKind::Absent) {
        const bool removed = QFile::remove(target.filePath());
        for (auto parent = file.path.section(u'/', 0, -2); !parent.isEmpty() && QDir{root}.rmdir(parent);)
            parent = parent.section(u'/', 0, -2);
        return removed;
    }
    QFile content{step.contentPath(Side::After, file.path)};
    const auto draft = QFile::encodeName(target.path() + "/.cere-"_L1 + text::newId());
    // Git knows only whether a file is executable, so the present one's other permissions hold.
    const bool keepsMode =
        file.before.kind == FileKind::Plain && ((file.before.mode ^ file.after.mode) & S_IXUSR) == 0;
    const auto mode = static_cast<mode_t>(keepsMode ? file.before.mode : file.after.mode);
    QDir{}.mkpath(target.path());
    const bool made = file.after.kind == FileKind::Link
                          ? content.open(QIODevice::ReadOnly) &&
                                ::symlink(content.readAll().constData(), draft.constData()) == 0
                          : content.copy(QFile::decodeName(draft)) && ::chmod(draft.constData(), mode) == 0;
    if (made && ::rename(draft.constData(), QFile::encodeName(target.filePath()).constData()) == 0)
        return true;
    ::unlink(draft.constData());
    return false;
}

/// Records the reverse of `files` in `step`, before any of them is touched.
Result<StepRecord> planUndo(const Step& undone, const Step& step, const StepRecord& record, bool partly) {
    StepRecord plan{
        .root = record.root, .time = QDateTime::currentMSecsSinceEpoch(), .undoes = undone.number()};
    auto ready = step.save(plan);
    for (const auto& file : record.files) {
        const auto obstacle = obstacleTo(record, file);
        if (!obstacle.isEmpty() && !partly)
            return fail(ErrorCode::Conflict,
                        u"%1 cannot be put back. %2. Nothing was changed."_s.arg(file.path, obstacle));
        if (!obstacle.isEmpty())
            continue;
        ready = ready ? copyReversed(undone, step, file) : ready;
        plan.files.append({.path = file.path,
                           .before = file.after,
                           .after = file.before,
                           .added = file.removed,
                           .removed = file.added});
    }
    if (plan.files.isEmpty())
        return fail(ErrorCode::Conflict, u"There is no file to put back."_s);
    ready = ready ? step.save(plan) : ready;
    return ready ? Result<StepRecord>{plan} : fail(ready.error());
}

} // namespace

Result<protocol::Changes> review(const QString& shelf, std::optional<qint64> number, bool busy) {
    const auto numbers = Step::numbersOn(shelf);
    if (numbers.isEmpty() && !number)
        return protocol::Changes{};
    const Step step{shelf, number ? *number : numbers.last()};
    const auto record = step.load();
    if (!record)
        return fail(record.error());
    protocol::Changes changes{.step = step.number(),
                              .steps = numbers,
                              .undoes = record->undoes,
                              .time = record->time,
                              .problem = record->problem,
                              .obstacle = obstacleTo(*record, busy)};
    for (const auto& file : record->files) {
        const auto kind = file.after.kind == FileKind::Absent ? ChangeKind::Deleted : ChangeKind::Modified;
        changes.files.append({.path = file.path,
                              .kind = file.before.kind == FileKind::Absent ? ChangeKind::Added : kind,
                              .added = file.added,
                              .removed = file.removed,
                              .obstacle = obstacleTo(*record, file)});
    }
    return changes;
}

Result<protocol::Changes> undo(const QString& shelf, const protocol::UndoParams& params, bool busy) {
    const Step undone{shelf, params.step};
    const auto record = undone.load();
    if (!record)
        return fail(record.error());
    if (const auto obstacle = obstacleTo(*record, busy); !obstacle.isEmpty())
        return fail(ErrorCode::Conflict, obstacle);
    const Step step{shelf, Step::numbersOn(shelf).last() + 1};
    auto plan = planUndo(undone, step, *record, params.partly.value_or(false));
    if (!plan) {
        QDir{step.folder()}.removeRecursively();
        return fail(plan.error());
    }
    // Deletions go first, since a file may return to where a folder is now.
    std::ranges::partition(plan->files,
                           [](const FileChange& file) { return file.after.kind == FileKind::Absent; });
    QStringList failed;
    for (const auto& file : std::as_const(plan->files)) {
        if (!apply(step, plan->root, file))
            failed.append(file.path);
    }
    if (!failed.isEmpty())
        return fail(ErrorCode::Storage, u"These could not be written, and the rest were put back: "_s +
                                            text::elided(failed.join(u", "_s), 1000));
    return review(shelf, step.number(), busy);
}

void prune(const QString& store, qint64 byteLimit, const QStringList& spared) {
    std::multimap<QDateTime, QString, std::greater<>> newestFirst;
    QSet<QString> kept;
    for (const auto& name : QDir{store}.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString shelf = store + u'/' + name;
        const auto numbers = Step::numbersOn(shelf);
        for (qsizetype index = 0; index < numbers.size(); ++index) {
            const auto folder = Step{shelf, numbers[index]}.folder();
            if (index == numbers.size() - 1 && spared.contains(name))
                kept.insert(folder);
            if (index < numbers.size() - stepsPerShelf)
                QDir{folder}.removeRecursively();
            else
                newestFirst.emplace(QFileInfo{folder + "/step.json"_L1}.lastModified(), folder);
        }
    }
    qint64 bytes = 0;
    for (const auto& [time, folder] : newestFirst) {
        for (QDirIterator files{folder, QDir::Files, QDirIterator::Subdirectories}; files.hasNext();)
            bytes += files.nextFileInfo().size();
        if (bytes > byteLimit && !kept.contains(folder))
            QDir{folder}.removeRecursively();
    }
}

} // namespace cere::checkouts
