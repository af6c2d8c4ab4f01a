#include "ui/workflows/maintenanceviews.h"

#include "base/paths.h"
#include "base/savefile.h"
#include "protocol/maintenance.h"

namespace cere::ui {
namespace {

QString typedPath(const QString& typed) {
    return QDir::home().absoluteFilePath(paths::expandHome(typed.trimmed()));
}

} // namespace

void HealthView::check() {
    tell();
    follow(maintenance::run(u"health"_s), [this](const QJsonValue& health) {
        m_findings = health["findings"_L1].toArray().toVariantList();
        m_diagnostics = health["diagnostics"_L1].toString();
        emit changed();
    });
}

void HealthView::saveDiagnostics(const QString& path) {
    if (const auto saved = saveFile(typedPath(path), m_diagnostics.toUtf8()))
        tell(tr("Saved %1.").arg(typedPath(path)));
    else
        tell({}, saved.error().message);
}

QString BackupView::suggestedFile() {
    return u"~/cere-%1.zip"_s.arg(QDate::currentDate().toString(Qt::ISODate));
}

void BackupView::listKept() {
    follow(maintenance::run(u"kept"_s), [this](const QJsonValue& kept) {
        m_kept = kept.toArray().toVariantList();
        emit keptChanged();
    });
}

void BackupView::runLong(const QString& job, const QJsonObject& request) {
    const auto onProgress = [self = QPointer{this}](const QString& step, int percent) {
        if (self)
            self->tell(u"%1… %2%"_s.arg(step).arg(percent));
    };
    dropPreview();
    follow(maintenance::run(job, request, onProgress), [this](const QJsonValue& result) {
        tell(result["summary"_L1].toString());
        listKept();
    });
}

void BackupView::create(const QString& file, bool withConversations) {
    runLong(u"create"_s, {{"file", typedPath(file)}, {"conversations", withConversations}});
}

void BackupView::previewRestore(const QString& file) {
    dropPreview();
    const auto path = typedPath(file);
    follow(maintenance::run(u"preview"_s, {{"file", path}}), [this, path](const QJsonValue& preview) {
        m_previewed = {{"file", path}, {"review", preview["review"_L1]}};
        m_preview = preview["summary"_L1].toString();
        emit changed();
    });
}

void BackupView::dropPreview() {
    tell();
    m_preview.clear();
    emit changed();
}

void BackupView::restore() {
    runLong(u"restore"_s, m_previewed);
}

void BackupView::removeKept(const QString& name) {
    runLong(u"remove"_s, {{"kept", name}});
}

} // namespace cere::ui
