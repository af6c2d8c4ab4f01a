#pragma once

#include "ui/workflows/jobview.h"

namespace cere::ui {

class HealthView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(QVariantList findings MEMBER m_findings NOTIFY changed)
    Q_PROPERTY(QString diagnostics MEMBER m_diagnostics NOTIFY changed)
public:
    using JobView::JobView;

    Q_INVOKABLE void check();
    /// Writes exactly what is shown.
    Q_INVOKABLE void saveDiagnostics(const QString& path);

signals:
    void changed();
    void settingRequested(const QString& place);

private:
    QVariantList m_findings;
    QString m_diagnostics;
};

class BackupView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(QString suggestedFile READ suggestedFile CONSTANT)
    Q_PROPERTY(QString preview MEMBER m_preview NOTIFY changed)
    Q_PROPERTY(QVariantList kept MEMBER m_kept NOTIFY keptChanged)
public:
    using JobView::JobView;

    static QString suggestedFile();
    Q_INVOKABLE void listKept();
    Q_INVOKABLE void create(const QString& file, bool withConversations);
    Q_INVOKABLE void previewRestore(const QString& file);
    Q_INVOKABLE void dropPreview();
    /// Restores what was previewed.
    Q_INVOKABLE void restore();
    Q_INVOKABLE void removeKept(const QString& name);

signals:
    void changed();
    void keptChanged();

private:
    void runLong(const QString& job, const QJsonObject& request);

    QJsonObject m_previewed;
    QString m_preview;
    QVariantList m_kept;
};

} // namespace cere::ui
