#pragma once

#include <QColor>
#include <QFont>
#include <QQmlEngine>

namespace cere::ui {

/// Every size, colour, font and duration that the interface uses.
class Theme : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QColor background MEMBER background CONSTANT)
    Q_PROPERTY(QColor surface MEMBER surface CONSTANT)
    Q_PROPERTY(QColor surfaceRaised MEMBER surfaceRaised CONSTANT)
    Q_PROPERTY(QColor outline MEMBER outline CONSTANT)
    Q_PROPERTY(QColor controlEdge MEMBER controlEdge CONSTANT)
    Q_PROPERTY(QColor text MEMBER text CONSTANT)
    Q_PROPERTY(QColor textMuted MEMBER textMuted CONSTANT)
    Q_PROPERTY(QColor accent MEMBER accent CONSTANT)
    Q_PROPERTY(QColor textOnAccent MEMBER textOnAccent CONSTANT)
    Q_PROPERTY(QColor success MEMBER success CONSTANT)
    Q_PROPERTY(QColor warning MEMBER warning CONSTANT)
    Q_PROPERTY(QColor danger MEMBER danger CONSTANT)
    Q_PROPERTY(int spaceXs MEMBER spaceXs CONSTANT)
    Q_PROPERTY(int spaceS MEMBER spaceS CONSTANT)
    Q_PROPERTY(int spaceM MEMBER spaceM CONSTANT)
    Q_PROPERTY(int spaceL MEMBER spaceL CONSTANT)
    Q_PROPERTY(int spaceXl MEMBER spaceXl CONSTANT)
    Q_PROPERTY(int spaceXxl MEMBER spaceXxl CONSTANT)
    Q_PROPERTY(int radiusChip MEMBER radiusChip CONSTANT)
    Q_PROPERTY(int radiusControl MEMBER radiusControl CONSTANT)
    Q_PROPERTY(int radiusCard MEMBER radiusCard CONSTANT)
    Q_PROPERTY(int radiusPanel MEMBER radiusPanel CONSTANT)
    Q_PROPERTY(int controlHeight MEMBER controlHeight CONSTANT)
    Q_PROPERTY(int controlHeightLarge MEMBER controlHeightLarge CONSTANT)
    Q_PROPERTY(int iconSmall MEMBER iconSmall CONSTANT)
    Q_PROPERTY(int iconLarge MEMBER iconLarge CONSTANT)
    Q_PROPERTY(int readingWidth MEMBER readingWidth CONSTANT)
    Q_PROPERTY(int feedbackTime MEMBER feedbackTime CONSTANT)
    Q_PROPERTY(QFont captionFont MEMBER captionFont CONSTANT)
    Q_PROPERTY(QFont captionStrongFont MEMBER captionStrongFont CONSTANT)
    Q_PROPERTY(QFont bodyFont MEMBER bodyFont CONSTANT)
    Q_PROPERTY(QFont strongFont MEMBER strongFont CONSTANT)
    Q_PROPERTY(QFont messageFont MEMBER messageFont CONSTANT)
    Q_PROPERTY(QFont headingFont MEMBER headingFont CONSTANT)
    Q_PROPERTY(QFont titleFont MEMBER titleFont CONSTANT)
    Q_PROPERTY(QFont codeFont MEMBER codeFont CONSTANT)
public:
    static Theme& instance();
    static Theme* create(QQmlEngine* engine, QJSEngine* scriptEngine);

    /// What to lay over a surface while it is hovered or pressed.
    Q_INVOKABLE QColor stateLayer(bool hovered, bool pressed) const;
    /// A faint coat of `colour`, for the ground of a chip or a card.
    Q_INVOKABLE static QColor wash(QColor colour);

    QColor background{0x11151f};
    QColor surface{0x181e2c};
    QColor surfaceRaised{0x232b3f};
    QColor outline{0x2e374e};
    QColor controlEdge{0x64729a};
    QColor text{0xe8ecf6};
    QColor textMuted{0x9da9c4};
    QColor accent{0x70b4ff};
    QColor textOnAccent{0x0a1730};
    QColor success{0x72d6a2};
    QColor warning{0xf5b95e};
    QColor danger{0xff9090};

    int spaceXs = 4;
    int spaceS = 8;
    int spaceM = 12;
    int spaceL = 16;
    int spaceXl = 24;
    int spaceXxl = 32;
    int radiusChip = 4;
    int radiusControl = 8;
    int radiusCard = 12;
    int radiusPanel = 20;
    int controlHeight = 32;
    int controlHeightLarge = 40;
    int iconSmall = 16;
    int iconLarge = 20;
    int readingWidth = 760;
    int feedbackTime = 120;

    QFont captionFont = sans(12, QFont::Normal);
    QFont captionStrongFont = sans(12, QFont::DemiBold);
    QFont bodyFont = sans(14, QFont::Normal);
    QFont strongFont = sans(14, QFont::DemiBold);
    QFont messageFont = sans(15, QFont::Normal);
    QFont headingFont = sans(18, QFont::DemiBold);
    QFont titleFont = sans(24, QFont::DemiBold);
    QFont codeFont = mono(13);

private:
    Theme() = default;

    static QFont sans(int pixels, QFont::Weight weight);
    static QFont mono(int pixels);
};

} // namespace cere::ui
