package e2e
import ("testing";"fmt")
func TestTmpMany(t *testing.T) {
 s := spawn(t, t.TempDir(), append(delvingFlags(t), "--maps", draw(t, stairhead))...)
 t.Run("g", func(t *testing.T){
 for i := range 36 { t.Run(fmt.Sprint(i), func(t *testing.T){ t.Parallel(); r := newRobot(t, s.tcp, t.TempDir(), fmt.Sprint("bot",i), false); r.do("say /depths"); r.reaches(1); r.clearFloor() }) }})
}
