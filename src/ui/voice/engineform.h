#pragma once

#include "ui/link/keyentry.h"
#include "ui/link/rowmodel.h"
#include "ui/link/settingstore.h"
#include "ui/voice/speechcontrol.h"
#include "ui/voice/voicedownload.h"

namespace cere::ui {

/// The choice of a speech engine, with only that engine's settings and what it still lacks.
class EngineForm : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(cere::ui::SpeechControl* speech READ speech CONSTANT)
    Q_PROPERTY(cere::ui::VoiceDownload* download READ download CONSTANT)
    Q_PROPERTY(cere::ui::KeyEntry* keyEntry READ keyEntry CONSTANT)
    Q_PROPERTY(bool takesKey READ takesKey NOTIFY changed)
    Q_PROPERTY(bool hasKey READ hasKey NOTIFY changed)
    Q_PROPERTY(bool needsSetup READ needsSetup NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    /// What a voice of the user's own is, for this engine. Empty if it takes none.
    Q_PROPERTY(QString ownVoiceHelp READ ownVoiceHelp NOTIFY changed)
    Q_PROPERTY(QString ownVoiceError MEMBER m_ownVoiceError NOTIFY changed)
    /// The chosen voice, if Cere keeps its files.
    Q_PROPERTY(QString removableVoice READ removableVoice NOTIFY changed)
public:
    EngineForm(BrokerLink& link, const SettingStore& settings, SpeechControl& speech, QObject* parent);

    /// Of the settings that it edits.
    static QStringList keys();

    RowModel* rows() { return &m_rows; }
    SpeechControl* speech() { return &m_speech; }
    VoiceDownload* download() { return &m_download; }
    KeyEntry* keyEntry() { return &m_keyEntry; }
    bool takesKey() const { return m_status.engine == protocol::SpeechEngine::Elevenlabs; }
    bool hasKey() const { return m_status.hasKey; }
    bool needsSetup() const { return m_status.needsSetup; }
    QString problem() const;
    QString ownVoiceHelp() const;
    QString removableVoice() const;

    Q_INVOKABLE void set(const QString& key, const QString& value);
    Q_INVOKABLE void setUp() { m_download.offer({.engine = m_status.engine}); }
    Q_INVOKABLE void addOwnVoice(const QString& file);
    Q_INVOKABLE void removeVoice() { remove(removableVoice()); }
    Q_INVOKABLE void removeDownloads() { remove(std::nullopt); }

signals:
    void changed();
    void ownVoiceAdded();

private:
    void remove(const std::optional<QString>& voice);
    void refresh(bool listAnew);
    void listVoices(bool downloadable);
    void rebuild();
    QList<RowModel::Row> engineRows() const;
    RowModel::Row rowOf(const settings::AnySetting& setting, const QString& label, const QString& help,
                        QVariantList options = {}) const;

    BrokerLink& m_link;
    const SettingStore& m_settings;
    SpeechControl& m_speech;
    RowModel m_rows{{"key", "control", "label", "help", "placeholder", "value", "options", "error"}, this};
    VoiceDownload m_download{m_link, this};
    KeyEntry m_keyEntry{m_link, u"elevenlabs"_s, this};
    protocol::VoiceStatus m_status;
    protocol::VoiceList m_list;
    QHash<QString, QString> m_errors;
    QString m_listProblem;
    QString m_ownVoiceError;
    bool m_hasCatalogue = false;
};

} // namespace cere::ui
