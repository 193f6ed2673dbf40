"""Many ways in which people lay out the same few games."""

import pytest

import pickomino as pk

from helpers.spreadsheets import (
    as_csv,
    as_workbook,
    can_be_answered_with,
    doubt_in,
    games_in,
    records_in,
    season,
)

PLAIN = {
    "Ann 9, Bob 7, Cy 12": [
        "Player 1;Score 1;Player 2;Score 2;Guest;Guest score\nAnn;9;Bob;7;Cy;12",
        "Player 1;Score 1;Player 2;Score 2\nAnn;9;Bob;7;Cy;12",
    ],
    "Ann 9, Bob 7 / Cy 1, Dee 4 / Ann 3, Cy 12": [
        f"{rounds};Table;Joueur;Vers\n"
        "1;1;Ann;9\n1;1;Bob;7\n1;2;Cy;1\n1;2;Dee;4\n2;1;Ann;3\n2;1;Cy;12"
        for rounds in ("Tour", "Foo")
    ],
    "Ann 9, Bob 7, Cy 4 / Ann 3, Bob 12, Cy 6": [
        "Ann;Bob;Cy\n9;7;4\n3;12;6\n12;19;10",
        "Spiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\nMax;9;12;6\nMin;3;7;4\nØ;6;9,5;5",
        "Spiel;Ann;Bob;Cy\nGesamt;12;19;10\n1;9;7;4\n2;3;12;6",
        ";12;19;10\nSpiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6",
        "Total;12;19;10\nSpiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6",
        "Spiel;Ann;Bob;Cy\n1;9;7;4\nStand;9;7;4\n2;3;12;6\nStand;12;19;10",
        "Spiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\n;12;19;10\n;2;1;3",
        "Spiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\nWürmer insgesamt;12;19;10\nGewonnene Spiele;1;1;0",
        "Spiel;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\nGewonnen;1;1;0\nSiegquote;50%;50%;0%",
        "Spiel;Ann;Summe;Bob;Summe;Cy;Summe\n1;9;9;7;7;4;4\n2;3;12;12;19;6;10",
        "Spiel;Ann;;Bob;;Cy;\n;Würmer;Gesamt;Würmer;Gesamt;Würmer;Gesamt\n1;9;9;7;7;4;4\n"
        "2;3;12;12;19;6;10",
        "Spiel;Ann;;Bob;;Cy;\n;Würmer;Punkte;Würmer;Punkte;Würmer;Punkte\n1;9;3;7;2;4;1\n"
        "2;3;1;12;3;6;2",
        "Spiel;Würmer;;;Punkte;;\n;Ann;Bob;Cy;Ann;Bob;Cy\n1;9;7;4;3;2;1\n2;3;12;6;1;3;2",
        "Spiel;;Ann;;Bob;;Cy\n1;;9;;7;;4\n2;;3;;12;;6",
        "Spiel;Ann;Bob;;Cy\n1;9;7;;4\n2;3;12;;6",
        "Game;Ann;Bob;Cy;;Winner;Total\n1;9;7;4;;Ann;20\n2;3;12;6;;Bob;21",
        "Game;Ann;Bob;Cy;;;\n1;9;7;4;;Games played;2\n2;3;12;6;;Best score;12",
        "Game;Ann;Bob;Cy;;Player;Wins\n1;9;7;4;;Ann;1\n2;3;12;6;;Bob;1\n;;;;;Cy;0",
        "Game;Ann;Bob;Cy;;Totals;\n1;9;7;4;;Ann;12\n2;3;12;6;;Bob;19\n;;;;;Cy;10",
        "Game;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\n\nTotals\nAnn;12\nBob;19\nCy;10",
        "Game;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\n\n1.;Bob;19\n2.;Ann;12\n3.;Cy;10",
        "Game;Ann;Bob;Cy\n1;9;7;4\n2;3;12;6\n\nGames played:;2\nLeader:;Bob",
        "Timestamp;Worms [Ann];Worms [Bob];Worms [Cy]\n1/2/2026 10:00:00;9;7;4\n"
        "1/3/2026 10:00:00;3;12;6",
        "Date;1er;2e;3e\n1/2;Ann (9);Bob (7);Cy (4)\n2/2;Bob (12);Cy (6);Ann (3)",
        "Name;1;2;Σ\nAnn;9;3;12\nBob;7;12;19\nCy;4;6;10\nSumme;20;21;41",
        "Name;1.;2.;\nAnn;9;3;12\nBob;7;12;19\nCy;4;6;10\n;20;21;41",
        "Platz;Name;R1;R2;Punkte\n1;Bob;7;12;19\n2;Ann;9;3;12\n3;Cy;4;6;10",
        "Nr;Name;Verein;Runde 1;Runde 2;Gesamt;Rang\n1;Ann;X;9;3;12;2\n2;Bob;Y;7;12;19;1\n"
        "3;Cy;Y;4;6;10;3",
        "Runde;1;2\nAnn;9;3\nBob;7;12\nCy;4;6\nSieger;Ann;Bob",
        "Spiel;1;2\nDatum;1.2.;2.2.\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Datum;1.2.;2.2.\nOrt;Köln;Bonn\nAnn;9;3\nBob;7;12\nCy;4;6",
        ";1.2.;2.2.\n;Spiel 1;Spiel 1\nAnn;9;3\nBob;7;12\nCy;4;6",
        ";Mo;Di\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Naam;wk 1;wk 2\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Name;KW 10;KW 11\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Name;1. Spiel;2. Spiel\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Nom;1ère partie;2ème partie\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Name;Spiel I;Spiel II\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Name;Spiel 1;;Spiel 2;\n;Würmer;Platz;Würmer;Platz\nAnn;9;1;3;3\nBob;7;2;12;1\nCy;4;3;6;2",
        "Name;Spiel 1;;Spiel 2;\n;Würmer;Punkte;Würmer;Punkte\nAnn;9;3;3;1\nBob;7;2;12;3\n"
        "Cy;4;1;6;2",
        "Name;R1 Würmer;R1 Punkte;R2 Würmer;R2 Punkte\nAnn;9;3;3;1\nBob;7;2;12;3\nCy;4;1;6;2",
        "Name;Spiel 1;Punkte;Spiel 2;Punkte\nAnn;9;3;3;1\nBob;7;2;12;3\nCy;4;1;6;2",
    ],
    "Ann 9, Bob 7 / Ann 3, Bob 12": [
        "Winner;Bob;Ann;Date\n;7;9;5.1.\nBob;12;3;6.1.",
        "2026;Ann;Bob\n1;9;7\n2;3;12",
        "Cup;1;2;3\nAnn;9;3\nBob;7;12",
        "Foo;Ann worms;Bob worms\nRain;9;7\nSnow;3;12",
        "Name;G1;G2\nAnn;9;3\nBob;7;12\nWinner;Ann;Bob\nTotal;16;15",
        "Tour;Table;Joueur;Vers\n1;1;Ann;9\n1;1;Bob;7\n2;1;Ann;3\n2;1;Bob;12",
        "Game 1;;Game 2\nName;Worms;Name;Worms\nAnn;9;Bob;12\nBob;7;Ann;3",
        "Date;Game 1;Game 2\n5.1.;Ann 9, Bob 7;\n6.1.;;Ann 3, Bob 12",
        "Date;Result\n5.1.;Ann 9, Bob 7\n6.1.;Ann 3, Bob 12\nSo far;Ann 12, Bob 19",
        "Name;Score;Name;Score\nAnn;9;Bob;7\nAnn;3;Bob;12\nAnn;12;Bob;19",
        "Game;Name;Worms\n1;Ann;9\n1;Bob;7\n2;Ann;3\n2;Bob;12\nBest;Ann;9\nBest;Bob;12",
        "Date;Ann;Bob\n5.1.;9;7\n6.1.;3;12\nJan 2026;12;19",
        "Game;Name;Start position;Score\n1;Ann;1;9\n1;Bob;2;7\n2;Ann;2;3\n2;Bob;1;12",
        "Date;Game;Ann;Bob\n5.1.;Heckmeck;9;7\n5.1.;Revanche;3;12",
        "Game;Ann;Bob\nPickomino;9;7\nditto;3;12\nCatan;10;8\n'';8;10",
        "Game;Ann;Bob\nPickomino;9;7\n2;3;12",
        "Datum;Spiel;Ann;Bob\n5.1.;Würmer;9;7\n5.1.;Catan;10;8\n6.1.;Würmer;3;12",
        "Datum;Spiel;Ann;Bob\n5.1.;Regenwormen;9;7\n5.1.;Catan;10;8\n6.1.;Regenwormen;3;12",
        "Date;Ann;Bob;Busts\n5.1.;9;7;3\n6.1.;3;12;4",
        "Home;Score;Score;Away\nAnn;9;7;Bob\nBob;12;3;Ann",
        "Ann;Bob\n9;7\n3;12\n1;1;wins",
        ";28.1;4.2\nAnn;9;3\nBob;7;12",
        "Date;Ann;Bob;;Note\n5.1.;9;7\n\nCup\nDate;Ann;Bob;Winner;Total\n6.1.;3;12;Bob;15",
        "Date;Ann;Bob;;Name;Wins\n5.1.;9;7;;Ann;1\n\nDate;Ann;Bob;Winner\n6.1.;3;12;Bob",
        "Date;Ann;Bob\n5.1.;9;7\n\nrules: standard\nDate;Ann;Bob\n6.1.;3;12",
        "Date;Ann;Bob\n5.1.;9;7\n6.1.;3;12\n\nTotal: Ann 12, Bob 19\nUpdated: 6.1.",
        "Date;Result\n5.1.;Ann 9, Bob 7\n;Ann 3, Bob 12",
        "Date;Foo;Ann;Bob\n5.1.;Heckmeck night;9;7\n6.1.;Rain;3;12",
        "Game;Name;Worms\nHeckmeck 1;Ann;9\n;Bob;7\nHeckmeck 2;Ann;3\n;Bob;12",
        "Game;Name;Worms\n1;Ann;9\n1.0;Bob;7\n1;;-\n2;Ann;3\n2;Bob;12\n2;Sum;15",
        "Game;Name;Foo;Worms\n1;Ann;;9\n1;Bob;;7\n2;Ann;;3\n2;Bob;;12\n;;Mean;7,75",
        "Foo;Name;Worms\n1;Ann;9\n1;Bob;7\n2;Bob;12\n2;Ann;3",
        "Date;Host of it;Ann worms;Bob worms\n5.1.;Cy;9;7\n6.1.;Dee;3;12",
        "Title;Of the club\nDate;Winner;Worms;2nd;Worms\n5.1.;Ann;9;Bob;7\n6.1.;Bob;12;Ann;3",
        "Name;G1\nAnn;9\nBob;7\n\nAnn;3\nBob;12",
        "Date;Ann's score;Bob's score\n1/2/26;9;7\n2/2/26;3;12",
        "Datum;Ann (Würmer);Bob (Würmer)\n1/2/26;9;7\n2/2/26;3;12",
        "Date;Winner;Loser;Winner score;Loser score\n1/2/26;Ann;Bob;9;7\n2/2/26;Bob;Ann;12;3",
        "Datum;Heim;Gast;Ergebnis\n1.2.;Ann;Bob;9:7\n2.2.;Ann;Bob;3:12",
        "Datum;Thuis;Uit;Uitslag\n1-2;Ann;Bob;9-7\n2-2;Ann;Bob;3 - 12",
        "Date;Home;Home score;Away;Away score\n1/2/26;Ann;9;Bob;7\n2/2/26;Ann;3;Bob;12",
        "Date;Player 1;Score 1;Score 2;Player 2\n1/2/26;Ann;9;7;Bob\n2/2/26;Ann;3;12;Bob",
        "Date;Player A;Score A;Player B;Score B\n1/2/26;Ann;9;Bob;7\n2/2/26;Ann;3;Bob;12",
        "Date;Player A;Player B;Score A;Score B\n1/2/26;Ann;Bob;9;7\n2/2/26;Ann;Bob;3;12",
        "Date;P1;S1;P2;S2\n1/2/26;Ann;9;Bob;7\n2/2/26;Ann;3;Bob;12",
        "Datum;1. Platz;Würmer;2. Platz;Würmer\n1.2.;Ann;9;Bob;7\n2.2.;Bob;12;Ann;3",
        "Datum;Erster;;Zweiter;\n1.2.;Ann;9;Bob;7\n2.2.;Bob;12;Ann;3",
        "Date;Result\n1/2;Ann 9, Bob 7\n2/2;Ann 3 - Bob 12",
        "Date;Result\n1/2;Ann: 9 / Bob: 7\n2/2;Ann (3), Bob (12)",
        "Datum;Wie speelde;Uitslag\n1-2;Ann, Bob;9-7\n2-2;Ann en Bob;3-12",
        "Date;Qui a fait quoi\n1/2;Ann 9, Bob 7\n2/2;Ann 3, Bob 12",
        "Date;Players;Scores\n1/2;Ann/Bob;9/7\n2/2;Ann/Bob;3/12",
        "Datum;Name;Spiel 1;Spiel 2\n1.2.;Ann;9;\n;Bob;7;\n2.2.;Ann;3;\n;Bob;12;",
        "Name;Würmer\nAnn;9\nBob;7\n\nAnn;3\nBob;12",
        "Spiel 1;Würmer\nAnn;9\nBob;7\n\nSpiel 2;Würmer\nAnn;3\nBob;12",
        "Spiel 1;;;Spiel 2;\nName;Würmer;;Name;Würmer\nAnn;9;;Ann;3\nBob;7;;Bob;12",
        "Datum;Name;Würmer\n1.2.;Ann;9\n1.2.;Bob;7\n1.2.;Ann;3\n1.2.;Bob;12",
        "Name;Spiel;Würmer\nAnn;1;9\nAnn;2;3\nBob;1;7\nBob;2;12",
        "play_id;game_name;player_name;score;is_winner;new_player\n77;Pickomino;Ann;9;1;0\n"
        "77;Pickomino;Bob;7;0;0\n78;Azul;Ann;50;1;0\n78;Azul;Bob;40;0;0\n"
        "79;Pickomino;Ann;3;0;0\n79;Pickomino;Bob;12;1;0",
        "gameId;playerId;playerName;finalScore;durationMin\n7;1;Ann;9;20\n7;2;Bob;7;20\n"
        "8;1;Ann;3;25\n8;2;Bob;12;25",
        "Game;Player;Worms collected;League points\n1;Ann;9;3\n1;Bob;7;1\n2;Ann;3;1\n2;Bob;12;3",
        "Horodateur;Votre prénom;Numéro de la partie;Combien de vers ?\n1/2/26 10:00;Ann;1;9\n"
        "1/2/26 10:01;Bob;1;7\n1/2/26 11:00;Ann;2;3\n1/2/26 11:01;Bob;2;12",
        "Spiel;Name;Würmer\n1;Ann;9\n;Bob;7\n2;Ann;3\n;Bob;12\nGesamt;Ann;12\n;Bob;19",
        "Spiel;Name;Würmer\n1;Ann;9\n;Bob;7\n2;Ann;3\n;Bob;12\n\nEndstand;Ann;12\n;Bob;19",
        "Spiel;Name;Würmer\n1;Ann;9\n;Bob;7\n2;Ann;3\n;Bob;12\n\n;Gesamt;\n;Ann;12\n;Bob;19",
        "Spiel;Name;Würmer\n1;Ann;9\n1;Bob;7\n2;Ann;3\n2;Bob;12\n;;31\n;Schnitt;7,75",
        "Anlass;Ann;Bob\nOstern;9;7\nPfingsten;3;12",
        "Bei;Ann;Bob\nAnn;9;7\nBob;3;12",
        "Datum;Anlass;Ann;Bob\n1.2.;Ostern;9;7\n2.2.;Pfingsten;3;12",
        "Spiel;Ann;Bob\nHinspiel;9;7\nRückspiel;3;12",
        "Date;Ann;Bob;Comments\n1/2;9*;7;x\n2/2;3;12*;y",
        "Date;Ann;Bob\n1/2;9 (W);7\n2/2;3;12 🏆",
        "Date;Ann;Bob;Spread\n1/2;9;7;2\n2/2;3;12;9",
        "Date;Ann;Bob;Ann wins;Bob wins\n1/2;9;7;1;0\n2/2;3;12;0;1",
        "Date;No. of players;Ann;Bob\n1/2;2;9;7\n2/2;2;3;12",
        "Date;Ann;Bob;Rating\n1/2;9;7;4\n2/2;3;12;5",
        "Jahr;Monat;Tag;Ann;Bob\n2026;1;12;9;7\n2026;2;3;3;12",
        "Date;Ann;Bob\nJanuary;;\n3rd;9;7\nFebruary;;\n1st;3;12",
        "1.2.2026;Ann;Bob\nSpiel 1;9;7\n\n2.2.2026;Ann;Bob\nSpiel 1;3;12",
        "Saison;2026\nSpiele;2\n\nDatum;Ann;Bob\n1.2.;9;7\n2.2.;3;12",
        "Datum;Ann;Bob\n1.2.;9;7\n1.2.;3;12\n1.2. Summe;12;19",
        "Datum;Ann;Bob\n1.2.;9;7\nDatum;Ann;Bob\n2.2.;3;12",
        "Datum;Ann;Bob\n1.2.;9;7\n1.3.;fällt aus;;\n2.2.;3;12",
        "Datum;Ann;Bob\n;Würmer;Würmer\n1.2.;9;7\n2.2.;3;12",
        "Datum;Ann;Bob\n;(rot);(blau)\n1.2.;9;7\n2.2.;3;12",
        "Datum;Ann;Bob\nSieger;;\n1.2.;9;7\n2.2.;3;12",
        "Date;Ann;Bob\n20260201;9;7\n20260202;3;12",
        "Wann;Ann;Bob\n46023;9;7\n46024;3;12",
        ";Ann;Bob\n46023;9;7\n46030;3;12",
        "#;Ann;Bob\n1;9;7\n2;3;12",
    ],
    "ann 9, bob 7 / ann 3, bob 12": [
        "Date;ann_worms;bob_worms\n1/2/26;9;7\n2/2/26;3;12",
    ],
    "Tom 1 9, Tom 2 7 / Tom 1 3, Tom 2 12": [
        "Datum;Tom 1;Tom 2\n1.2.;9;7\n2.2.;3;12",
    ],
    "Ann 9, Gast 1 7, Gast 2 4 / Ann 3, Gast 1 12, Gast 2 6": [
        "Datum;Ann;Gast 1;Gast 2\n1.2.;9;7;4\n2.2.;3;12;6",
    ],
    "P1 9, P2 7 / P1 3, P2 12": [
        "Ort;P1;P2\nKöln;9;7\nBonn;3;12",
    ],
    "Jan 9, Mo 7, Max 4 / Jan 3, Mo 12, Max 6": [
        "Name;1;2\nJan;9;3\nMo;7;12\nMax;4;6",
    ],
    "Ann & Bob 9, Cy & Dee 7 / Ann & Bob 3, Cy & Dee 12": [
        "Datum;Ann & Bob;Cy & Dee\n1.2.;9;7\n2.2.;3;12",
    ],
    "Ann 9, Bob 7 / Ann 3, Bob 12 / Cy 4, Dee 5 / Cy 6, Dee 8": [
        "Tisch 1\nName;R1;R2\nAnn;9;3\nBob;7;12\nTisch 2\nCy;4;6\nDee;5;8",
        "Tisch;Name;R1;R2\n1;Ann;9;3\n1;Bob;7;12\n2;Cy;4;6\n2;Dee;5;8",
    ],
    "Ann 9, Bob 7 / Cy 4, Dee 5 / Ann 3, Cy 6 / Bob 12, Dee 8": [
        "Name;Tisch R1;Würmer R1;Tisch R2;Würmer R2\nAnn;1;9;1;3\nBob;1;7;2;12\nCy;2;4;1;6\n"
        "Dee;2;5;2;8",
    ],
    "Ann 22, Bob 9": [
        "Name;Score\nAnn;22\nBob;9",
        "Name;Ergebnis\nAnn;22\nBob;9",
    ],
}
DOUBTFUL = {
    "Ann 9, Bob 7, Cy 4 / Ann 3, Bob 12, Cy 6": [
        "Spiel;Ann;;Bob;;Cy;\n1;9;9;7;7;4;4\n2;3;12;12;19;6;10",
        "Spiel;Ann;Bob;Cy;Ann;Bob;Cy\n1;9;7;4;9;7;4\n2;3;12;6;12;19;10",
        "Spiel;Ann;Bob;Cy;;Ann;Bob;Cy\n1;9;7;4;;9;7;4\n2;3;12;6;;12;19;10",
        "Ann;Bob;Cy;;Ann;Bob;Cy\n9;7;4;;9;7;4\n3;12;6;;12;19;10",
        "Ann;9;3\nBob;7;12\nCy;4;6",
        "Name;Jan;Feb\nAnn;9;3\nBob;7;12\nCy;4;6",
        "Name;Runde 1;Finale\nAnn;9;3\nBob;7;12\nCy;4;6",
    ],
    "Ann 9, Bob 7 / Ann 3, Bob 12": [
        "Game 1\nAnn;9\nBob;7\n\nGame 2\nAnn;3\nBob;12",
        "Spiel 1\nAnn;9\nBob;7\n\nSpiel 2\nAnn;3\nBob;12",
        "1.2.2026;\nAnn;9\nBob;7\n;\n2.2.2026;\nAnn;3\nBob;12",
        "Wann;Wer;Wieviel\n1.2.;Ann;9\n1.2.;Bob;7\n2.2.;Ann;3\n2.2.;Bob;12",
        "Game;Player;Worms collected;Points\n1;Ann;9;3\n1;Bob;7;1\n2;Ann;3;1\n2;Bob;12;2",
        "Date;Ann;Bob;Winning score\n1/2;9;7;9\n2/2;3;12;12",
        "Datum;Ann;Bob\n1.2.;9;7\n2.2.;3;12\n3.2.;0;0\n4.2.;0;0",
    ],
    "Max 9, Mo 7, Win 4 / Max 3, Mo 12, Win 6": [
        "Datum;Max;Mo;Win\n1.2.;9;7;4\n2.2.;3;12;6",
    ],
    "Jan 9, Mai 7, Tot 4 / Jan 3, Mai 12, Tot 6": [
        "Datum;Jan;Mai;Tot\n1.2.;9;7;4\n2.2.;3;12;6",
    ],
    "Gem 9, Wo 7, Kas 4 / Gem 3, Wo 12, Kas 6": [
        "Datum;Gem;Wo;Kas\n1.2.;9;7;4\n2.2.;3;12;6",
    ],
}


def cases(tables_by_games):
    return [(table, games) for games, tables in tables_by_games.items() for table in tables]


@pytest.mark.parametrize(("table", "games"), cases(PLAIN))
def test_a_plain_layout_needs_no_option(table, games):
    for data in (as_csv(table, ";"), as_csv(table, ","), as_workbook({"Sheet1": table})):
        assert games_in(data) == season(games)


@pytest.mark.parametrize(("table", "games"), cases(DOUBTFUL))
def test_a_doubtful_layout_is_refused_with_answers_that_lead_to_its_games(table, games):
    for data in (as_csv(table), as_workbook({"Sheet1": table})):
        assert doubt_in(data).answers
        assert can_be_answered_with(data, season(games))


def test_a_game_that_is_merged_down_two_rows_counts_once():
    table = "Date;Ann;Bob;Notes\n5.1.;9;7;long\n;;;evening\n6.1.;3;12"
    data = as_workbook({"A": table}, merged=["A2:A3", "B2:B3", "C2:C3"])
    assert games_in(data) == season("Ann 9, Bob 7 / Ann 3, Bob 12")


@pytest.mark.parametrize(
    ("table", "places"),
    [
        ("Date;Winner;Worms;2nd;Worms\n5.1.;Ann;8;Bob;8", (1, 2)),
        ("Date;Player 1;Worms;Player 2;Worms\n5.1.;Ann;8;Bob;8", (1, 1)),
        ("Date;Player 1;Player 2;Score 1;Score 2;Winner\n5.1.;Ann;Bob;8;8;Bob", (2, 1)),
        ("Date;Name;Worms;Place;Name;Worms;Place\n5.1.;Ann;8;2;Bob;8;1", (2, 1)),
        ("Date;1.;Worms;2.;Worms;3.;Worms\n5.1.;Ann;8;Bob;8;Cy;9", (2, 2, 1)),
        ("Date;Ann;Ann place;Bob;Bob place\n5.1.;8;2;8;1", (2, 1)),
        ("Date;Ann;Ann rank;Bob;Bob rank\n5.1.;9;2;8;1", (1, 2)),
        ("Date;Ann;Bob;Who won?\n5.1.;8;8;Bob", (2, 1)),
        ("Date;Ann;Bob;Winner\n5.1.;8;8;unentschieden", (1, 1)),
        ("Date;Ann;Bob;Winner\n5.1.;8;8;#N/A", (1, 1)),
        ("Date;Ann;Bob\n5.1.;8;8*", (2, 1)),
        ("Date;Ann;Bob\n5.1.;9;8*", (1, 2)),
        ("Name;Game 1\nAnn;8\nBob;8\nWinner;Bob", (2, 1)),
        ("Name;Worms;Won\nAnn;8;L\nBob;8;W", (2, 1)),
        ("Name;Worms;Place\nAnn;8;🥈\nBob;8;🥇", (2, 1)),
    ],
)
def test_what_parts_a_tie(table, places):
    (record,) = records_in(table)
    assert record.result.places == places


@pytest.mark.parametrize(
    ("table", "tags"),
    [
        ("Name;5.1.;6.1.\nAnn;8;4\nBob;5;9", [{"date": "5.1."}, {"date": "6.1."}]),
        ("Date;Name;R1;R2\n5.1.;Ann;8;4\n;Bob;5;9", [{"date": "5.1."}] * 2),
        ("Name;Table R1;R1\nAnn;2;8\nBob;2;5", [{"table": "2"}]),
        (
            "Round;1\nName;Worms\nAnn;8\nBob;5\n\nRound;2\nName;Worms\nAnn;4\nBob;9",
            [{"round": "1"}, {"round": "2"}],
        ),
    ],
)
def test_tags_in_any_shape(table, tags):
    assert [record.tags for record in records_in(table)] == tags


@pytest.mark.parametrize(
    "table",
    [
        "Game,1,2\nPlayer 1,Ann,Bob\nScore 1,9,5\nPlayer 2,Bob,Cy\nScore 2,7,11",
        "Datum;5.1.;6.1.\nSpieler 1;Ann;Bob\nWürmer 1;9;5\nSpieler 2;Bob;Cy\nWürmer 2;7;11",
    ],
)
def test_pairs_that_run_down_a_column_are_never_read_across(table):
    with pytest.raises(pk.ParseError, match="line 2: each game seems to run down a column"):
        games_in(table)


def test_players_may_be_called_by_their_seats():
    assert games_in("Player 1,Player 2\n9,7") == [{"Player 1": 9, "Player 2": 7}]
