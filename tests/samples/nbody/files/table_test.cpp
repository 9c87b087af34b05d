#include <nbody/files/files.hpp>
#include <nbody/files/table.hpp>

#include <support/errors.hpp>
#include <support/files.hpp>

#include <cmath>
#include <random>

namespace nbody {
namespace {

using namespace baton::test;
using Rows = std::vector<Quantities>;

const std::string header = "mass,x,y,z,vx,vy,vz\n", row = "1.5,2,3,4,5,6,-7\n";
const std::string spaced_row = "1.5 2 3 4 5 6 -7\n";
const Rows one_body{{1.5, 2, 3, 4, 5, 6, -7}};

Rows rows_of(const Bodies& bodies) {
    Rows rows;
    rows.reserve(bodies.all.size());
    for (const Body& body : bodies.all) rows.push_back(quantities_of(body));
    return rows;
}

class Table : public testing::Test {
protected:
    Rows read(std::string_view text, const std::string& columns = "") {
        notices.clear();
        return rows_of(read_bodies(scratch.file("misnamed.tipsy", text),
                                   {columns, [&](std::string_view notice) { notices += notice; }}));
    }

    Scratch scratch;
    std::string notices;
};

TEST_F(Table, ATitleMayHoldADateOrAFewNumbers) {
    for (const std::string title : {"Run 7 2024\n", "2024-01-05 12:00\n"}) {
        EXPECT_EQ(read(title + spaced_row), one_body);
        EXPECT_TRUE(mentions(notices, {"skipped line 1"}));
    }
}

TEST_F(Table, ColumnsThatContradictTheHeaderGetANotice) {
    EXPECT_EQ(read("x,y,z,vx,vy,vz,mass\n" + row, "m,x,y,z,vx,vy,vz"), one_body);
    EXPECT_TRUE(mentions(notices, {"--columns", "another order"}));
}

TEST_F(Table, EverySpellingGivesTheSameBody) {
    for (const char* text : {
             "x,y,z,vx,vy,vz,mass\n2,3,4,5,6,-7,1.5",
             "\xef\xbb\xbfVZ, Vy, v_x, Z, Y, X, M\r\n-7, 6, 5, 4, 3, +2, 1.5\r\n",
             "m;x;y;z;vx;vy;vz\r1,500;2;3;4;5;6;-7,0\r;;;;;;\r",
             "name\tm\tx\ty\tz\tvx\tvy\tvz\tnote\nComet 67\t1,5\t2\t3\t4\t5\t6\t-7\t\n",
             "m\t\tx\t\ty\t\tz\t\tvx\t\tvy\t\tvz\n1.5\t\t2\t\t3\t\t4\t\t5\t\t6\t\t-7\n",
             "# The mass is 1\n\n# x y z vx vy vz m\n# more\n 2  3 4 5 6 -7 .15D+1 # Sun\n#",
             "# Columns: x y z vx vy vz mass\n2,3,4,5,6,-7,1.5\n",
             "x [kpc] y [kpc] z [kpc] vx (km / s) vy(km / s) vz [km/s] m\n2 3 4 5 6 -7 1.5\n",
             ",x (au),y (au),z (au),vx,vy,vz,mass,\n0,2,3,4,5,6,-7,1.5,\n",
             "name,m,x,y,z,vx,vy,vz\n\"a, \"\"b\"\"; c\",\"1,5\",\"2\",'3',4,5,6,-7\n",
             "name m x y z vx vy vz\n'Oumuamua 1.5 2 3 4 5 6 -7\n",
             "2024\nRun 3, total mass 1.5\nm,x,y,z,vx,vy,vz\n1.5,2,3,4,5,6,-7\n",
             "m,x,y,z,vx,vy,vz\nkg,m,m,m,m/s,m/s,m/s\n1.5,2,3,4,5,6,-7\n",
             "Plummer sphere, total mass 1.5\n1.5 2 3 4 5 6 -7\n",
             "1,5 2,0 3,0 4,0 5,0 6,0 -7\n",
         }) {
        SCOPED_TRACE(text);
        EXPECT_NO_THROW(EXPECT_EQ(read(text), one_body));
    }
}

TEST_F(Table, WhatIsSkippedOrAssumedIsSaid) {
    read("My cluster\n" + row);
    EXPECT_TRUE(mentions(notices, {"line 1", "My cluster", "mass x y z vx vy vz"}));
    read("# A comment\n" + header + row);
    EXPECT_EQ(notices, "");
}

TEST_F(Table, AFaultyHeaderNeverFallsBackToPositions) {
    EXPECT_ERROR(read("x,y,z,vx,vy,vz,weight\n" + row), bad_input, "line 1", "missing column mass");
    EXPECT_ERROR(read("x,y,z\n1,2,3\n"), bad_input, "missing columns mass, vx, vy, vz");
    EXPECT_ERROR(read("# a b c d e f mass\n" + spaced_row), bad_input, "missing columns x, y");
    EXPECT_ERROR(read("# id x y z vx vy vz m\n" + spaced_row), bad_input, "line 2", "--columns");
    EXPECT_ERROR(read("m," + header + "1," + row), bad_input, "two columns are named mass");
    EXPECT_ERROR(read("0," + row), bad_input, "line 1", "8 columns", "--columns");
}

TEST_F(Table, ColumnsOverrideTheHeader) {
    EXPECT_EQ(read("id,x,y,z,vx,vy,vz,m\n9," + row, "_,M,x,y,z,vx,vy,vz"), one_body);
    EXPECT_ERROR(read(row, "_,m,x,y,z,vx,vy,vz"), bad_input, "7 columns", "lists 8");
    EXPECT_ERROR(read(row, "m,x,y,z,vx,vy"), bad_usage, "missing column vz");
    EXPECT_ERROR(read(row, "id,m,x,y,z,vx,vy,vz"), bad_usage, "\"id\"");
    EXPECT_ERROR(read(row, "x,m,x,y,z,vx,vy,vz"), bad_usage, "two columns");
}

TEST_F(Table, ADamagedRowIsRefusedWhereverItStands) {
    for (const std::string damaged :
         {"oops,2,3,4,5,6,7\n", "4,2,3\n", "5\n", "1,2,,4,5,6,7\n", "a,b,c,d,5,6,7\n",
          "1kg,2m,3m,4m,5,6,7\n", "#N/A,2,3,4,5,6,7\n", "1,2,3,\"4,5,6,7\n", "-1,2,3,4,5,6,7\n",
          "nan,nan,nan,nan,nan,nan,nan\n", "1,inf,3,4,5,6,7\n", "1,1e999,3,4,5,6,7\n"}) {
        SCOPED_TRACE(damaged);
        EXPECT_ERROR(read(damaged + row), bad_input, "misnamed.tipsy", "line 1:");
        EXPECT_ERROR(read(header + damaged), bad_input, "line 2:");
        EXPECT_ERROR(read(row + damaged), bad_input, "line 2:");
    }
    EXPECT_EQ(read("0,0,0,0,0,0,0"), Rows(1));
}

TEST_F(Table, QuotedTextMaySpanLinesButNotHideARow) {
    const std::string start = "note," + header + "\"two\n\nlines\"," + row;
    EXPECT_EQ(read(start), one_body);
    EXPECT_ERROR(read(start + "x"), bad_input, "line 5");
    EXPECT_ERROR(read(start + "\"," + row + "\"," + row), bad_input, "line 5", "quote");
}

TEST_F(Table, AmbiguousNumbersAreRefused) {
    EXPECT_ERROR(read("1,234 2 3 4 5 6 7"), bad_input, "line 1", "\"1,234\" is ambiguous");
    EXPECT_ERROR(read("1.234;2;3;4;5;6;7"), bad_input, "\"1.234\" is ambiguous");
    EXPECT_ERROR(read("0,5;2;3;4;5;6;7\n1.234;2;3;4;5;6;7"), bad_input, "line 2", "ambiguous");
    EXPECT_ERROR(read("1.234,5;2;3;4;5;6;7"), bad_input, "thousands");
    EXPECT_EQ(read("1,234 0,5 3 4 5 6 7").at(0)[0], 1.234);
}

TEST_F(Table, WhatIsNoTableIsNamed) {
    EXPECT_ERROR(read(""), bad_input, "empty");
    EXPECT_ERROR(read(header + "# nothing\n"), bad_input, "no bodies");
    EXPECT_ERROR(read({"\xff\xfex\0,\0", 6}), bad_input, "UTF-16");
    EXPECT_ERROR(read("\x1f\x8b\x08 junk"), bad_input, "offset 0", "no Tipsy header");
    EXPECT_ERROR(read(header + "\xf0\x9b,2,3,4,5,6,7"), bad_input, "mass is \"?\?\"");
    EXPECT_ERROR(read(row + std::string(2 << 20, '1')), bad_input, "line 2", "1 MiB");
    EXPECT_ERROR(read_bodies(scratch / "absent"), bad_input, "absent");
    EXPECT_ERROR(read_table({"big", 100}, row + row, {}, {}), bad_input, "2 bodies need", "100 B");
}

TEST_F(Table, TheSolarSystemNeedsColumnsAndEndsInRowsThatAreNoBodies) {
    const baton::Path path = data_file("bodies/de430ic_1969Jun28.txt");
    SKIP_WITHOUT_FILE(path);
    const std::string text = contents(path), columns = "_,mass,x,y,z,vx,vy,vz";
    EXPECT_ERROR(read(text), bad_input, "line 1", "missing column mass", "--columns");
    EXPECT_ERROR(read(text, columns), bad_input, "line 356", "mass is NaN");

    const Rows rows = read(text.substr(0, text.find("LunarMantle")), columns);
    EXPECT_EQ(notices, "");
    ASSERT_EQ(rows.size(), 354u);
    double mass = 0, moment = 0;
    for (const Quantities& body : rows) {
        mass += body[0];
        moment += body[0] * body[1];
    }
    EXPECT_NEAR(mass, 2.963092749722e-04, 1e-16);
    EXPECT_NEAR(moment / mass, 0, 1e-12);
}

TEST_F(Table, CsvReadsBackExactly) {
    std::mt19937 random{1};
    std::uniform_real_distribution<double> fraction{-1, 1};
    Bodies bodies{.all = {body_from({0.1, 1, 2, 3, 4, 5e-324, -1e300}, Kind::star)}};
    for (int n = 0; n < 500; ++n) {
        Quantities values{};
        for (double& value : values)
            value = std::ldexp(fraction(random), int(fraction(random) * 1020));
        values[0] = std::abs(values[0]);
        bodies.all.push_back(body_from(values, Kind(n % 3)));
    }
    write_bodies(scratch / "out.CSV", bodies, 0);
    const std::string text = contents(scratch / "out.CSV");
    EXPECT_TRUE(text.starts_with("x,y,z,vx,vy,vz,mass\n1,2,3,4,5e-324,-1e+300,0.1\n"));
    EXPECT_EQ(read(text), rows_of(bodies));
}

TEST_F(Table, AFailedWriteLeavesTheOldFile) {
    const baton::Path path = scratch.file("out.csv", "old");
    EXPECT_ERROR(write_bodies(path, {.all = {{.mass = std::nan("")}}}, 0), bad_argument, "NaN");
    EXPECT_EQ(contents(path), "old");
    EXPECT_ERROR(check_output_name("out.txt"), bad_usage, ".csv or .tipsy");
}

TEST_F(Table, CommentsThatWouldBeRowsAreNamed) {
    EXPECT_EQ(read(contents(awkward_file("hash.csv"))), (Rows{{7, 2, 2, 3, 4, 5, 6}}));
    EXPECT_TRUE(mentions(notices, {"look like rows", "lines 2, 4", "quote"}));
    EXPECT_EQ(read("c," + header + "\"#ff0000\"," + row), one_body);
    EXPECT_EQ(notices, "");
    EXPECT_EQ(read("# 9 9 9 9 9 9 9\n# step 9\n" + spaced_row), one_body);
    EXPECT_TRUE(mentions(notices, {"look like rows: line 1."}));
}

TEST_F(Table, NamesMayHaveUnitsAndPrefixes) {
    EXPECT_EQ(read(contents(awkward_file("units_hdr.csv"))),
              (Rows{{7, 1, 2, 3, 4, 5, 6}, {8, 2, 3, 4, 5, 6, 7}}));
    for (const std::string names : {"x/au,y/au,z/au,vx/(km/s),vy/(km/s),vz/(km/s),M/Msun",
                                    "pos_x,pos_y,pos_z,vel_x,vel_y,vel_z,mass_1e10_msun",
                                    "Position.X,PositionY,z pos,Velocity X,v_y_km_s,zdot,Mass_kg",
                                    "#x_m,y_m,z_m,vx_m_per_s,vy_mps,vz_m_s^-1,m"})
        EXPECT_EQ(read(names + "\n2,3,4,5,6,-7,1.5\n"), one_body) << names;
    EXPECT_EQ(read("x_kpc,x_au,mass,x,y,z,vx,vy,vz,x_err\n9,9,1.5,2,3,4,5,6,-7,9\n"), one_body);
}

TEST_F(Table, AHeaderThatStaysUnclearIsRefusedWithAdviceThatWorks) {
    for (const std::string names :
         {"a,b,c,d,e,f,g\n", "# a,b,c,d,e,f,g\n", "x_0,y_0,z_0,u,v,w,GM\n",
          "# pos0 pos1 pos2 v0 v1 v2 weight\n", "0,1,2,3,4,5,6\n", "M/L,x,y,z,vx,vy,vz\n",
          "m,x_err,y,z,vx,vy,vz\n"}) {
        EXPECT_ERROR(read(names + row), bad_input, "line 1", "--columns mass,x,y,z,vx,vy,vz");
        EXPECT_EQ(read(names + row, "mass,x,y,z,vx,vy,vz"), one_body);
    }
    EXPECT_ERROR(read("x,y,z,vx,vy,vz,GM\n" + row), bad_input, "--columns x,y,z,vx,vy,vz,mass");
    EXPECT_ERROR(read("name,x,y,z,vx,vy,vz\na,1,2,3,4,5,6\n"), bad_input, "add columns");
    EXPECT_EQ(read("Initial conditions for the two body problem\n" + spaced_row), one_body);
    read("m,x_au,y_au,z [km],vx,vy,vz\n" + row);
    EXPECT_TRUE(mentions(notices, {"different units"}));
    EXPECT_ERROR(read("9,9," + row), bad_input, "--columns _,_,mass,x,y,z,vx,vy,vz");
    EXPECT_ERROR(read("x,y,vx,vy,m\n1,2,3,4,5\n"), bad_input, "add columns");
}

TEST_F(Table, ACountAndATimeMayComeFirst) {
    EXPECT_EQ(read(contents(awkward_file("counted.txt"))).size(), 3U);
    for (const std::string start : {"1\n0.5\n", "1 0.5\n", "1\n3\n0.5\n", "1\nA title\n"})
        EXPECT_EQ(read(start + spaced_row), one_body) << start;
    EXPECT_ERROR(read("2\n0.5\n" + spaced_row), bad_input, "line 1", "number of rows");
}

TEST_F(Table, RowsMayHaveNamesThatTheHeaderLacks) {
    const Rows two{{7, 1, 2, 3, 4, 5, 6}, {8, 2, 3, 4, 5, 6, 7}};
    const std::string names = "x y z vx vy vz mass\n";
    EXPECT_EQ(read(contents(awkward_file("r_table.txt"))), two);
    EXPECT_EQ(read(names + "1 1 2 3 4 5 6 7\n2 2 3 4 5 6 7 8\n"), two);
    EXPECT_EQ(read(names + "Sun 1 2 3 4 5 6 7\nEarth 2 3 4 5 6 7 8\n"), two);
    EXPECT_ERROR(read(names + "1 2 3 4 5 6 7 9\n3 3 4 5 6 7 8 9\n"), bad_input, "8 columns");
}

TEST_F(Table, ARowOfTotalsIsNamedAndLeftOut) {
    EXPECT_EQ(read(contents(awkward_file("total.csv"))).size(), 4U);
    EXPECT_TRUE(mentions(notices, {"line 6", "total"}));
    EXPECT_EQ(read(header + row + "Sum:,,,,,,1.5\n"), one_body);
    EXPECT_EQ(read("m,x,y,z,vx,vy,vz,name\n1.5,2,3,4,5,6,-7,A\n1,1,1,1,1,1,1,Total\n"), one_body);
    EXPECT_EQ(read(header + "1,1,0,0,0,2,0\n1,2,0,0,0,1,0\n2,3,0,0,0,3,0\n").size(), 3U);
    EXPECT_TRUE(mentions(notices, {"line 4", "sums"}));
    EXPECT_EQ(read(header + "1,1,0,0,0,1,0\n1,-1,0,0,0,-1,0\n2,0,0,0,0,0,0\n").size(), 3U);
    EXPECT_EQ(notices, "");
}

} // namespace
} // namespace nbody
